import { textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import { isTyped } from "./strength";
import { isSame, quote, termsOf } from "./terms";

/** Libraries differ in small ways that nobody means by moving from one to another. */
export const libraryOf = ({ site: { text } }: Assertion): string =>
  /\bexpect\(.*\)\s*\.to\./s.test(text)
    ? "chai"
    : (/^assertThat|^self\.|\bshould\b|^expect|^assert|^t\./.exec(text)?.[0] ?? "");

export const isByIdentity = ({ matcher, site }: Assertion): boolean =>
  /(?:assertSame|assertIs|isSameAs|isSameInstanceAs|\.Same)$/.test(matcher) ||
  (matcher === "assert" && /^assert [^,]* is /.test(site.text));

/** What passed the old assertion fails the new one, so the behaviour changed. */
export function isContrary(was: Assertion, now: Assertion): boolean {
  const [value] = was.expected;
  if (was.isNegated !== now.isNegated && was.relation === now.relation) return isSame(value, now.expected[0]);
  if (was.relation === "present" && was.isNegated) return !now.isNegated;
  if (was.relation !== "equals" || value?.kind !== "literal") return false;
  if (value.type === "null") return !now.isNegated && now.relation !== "one-of";
  if (now.relation === "present") return now.isNegated;
  return now.relation === "truthy" && now.isNegated !== /^(?:false|0|)$/.test(value.value);
}

const IGNORES_ON_PURPOSE =
  /^[\w.]*(?:Ignor|AnyOrder|CountEqual|ElementsMatch|JSONEq|JSONAssert|[mM]embers|containsOnly)/;

/** A weaker kind of assertion that says as much, or whose difference comes with the library. */
export function isRestated(was: Assertion, now: Assertion): boolean {
  const [value] = was.expected;
  const isOtherLibrary = libraryOf(was) !== libraryOf(now);

  if (now.relation === "resembles" && IGNORES_ON_PURPOSE.test(now.matcher + now.site.text)) return false;
  if (now.relation === "resembles" || (now.relation === "present" && now.isNegated))
    return (
      isOtherLibrary ||
      now.matcher === "toBeDefined" ||
      (!isSame(value, now.expected[0]) && now.relation === "resembles")
    );
  if (now.relation === "matches" && /^\/?\^[^*+|]*\$\/?$/.test(textIn(now.expected[0]) ?? "")) return true;
  if (now.relation === "near") return now.tolerance === 0;
  if (now.relation !== "truthy") return false;
  if (isTyped(now)) return true;
  if (was.subject?.kind === "member" && was.subject.name === "length") return true;
  if (value?.kind !== "literal" || value.type !== "boolean") return was.relation === "present";
  return isOtherLibrary || (was.site.file.endsWith(".py") && !isByIdentity(was));
}

/** The same check of a result that the code now wraps in an `Optional`. */
export function isUnwrapped(was: Assertion, now: Assertion): boolean {
  if (!was.site.file.endsWith(".java") || was.matcher !== now.matcher) return false;
  const spelt = (each: Assertion): string =>
    termsOf(each)
      .map((term) => quote(term, Number.POSITIVE_INFINITY))
      .join();
  return spelt(now) !== spelt(was) && spelt(now).replace(/\.(?:get|orElseThrow)\(\)/g, "") === spelt(was);
}
