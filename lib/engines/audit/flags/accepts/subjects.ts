import { argumentsIn, dotted, isOperation, lastNameOf, operandsOf } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { isConstant } from "@/lib/formats/test-code/anatomy/walk";
import { accepted, EXACT, isTyped, isVague, strengthOf } from "./strength";
import { isSame, literalsIn, mentions, quote } from "./terms";

/** What each of these functions hides from a comparison. */
const HIDDEN: [RegExp, string][] = [
  [/^(?:sorted|sort|toSorted|set|Set|frozenset|HashSet)$/, "the items in any order"],
  [/^(?:lower|upper|casefold|to(?:Lower|Upper)(?:Case)?|To(?:Lower|Upper))$/, "the text in any case"],
  [/^(?:[lr]?strip|trim(?:Start|End)?|TrimSpace)$/, "any space around the text"],
  [/^(?:round|Round|floor|Floor|ceil|trunc|toFixed)$/, "any number that rounds to the same"],
  [/^(?:abs|Abs)$/, "a number of either sign"],
  [/^(?:Boolean|bool)$/, "any value that is as truthy"],
  [/^(?:slice|substring|substr|omit|pick|keys)$/, "anything in the part that is left out"],
];

export function hiddenBy(term: Term | null, inner: Term | null): string | null {
  if (!term || isSame(term, inner) || !mentions(term, inner)) return null;
  if (isOperation(term, "||", "??"))
    return isOperation(operandsOf(term, "||")[0], "===", "==") ? "another alternative too" : "a missing value too";
  if (
    isOperation(term, "[]") &&
    /^slice/.test(operandsOf(term, "[]").map((each) => (each.kind === "other" ? each.tokens : ""))[1] ?? "")
  )
    return "anything in the part that is left out";
  if (term.kind === "record") {
    const [first, ...others] = term.fields;
    const isCopy = isSame(operandsOf(first?.value, "...")[0] ?? operandsOf(first?.value, "**")[0], inner);
    return isCopy && others.length > 0 ? "anything in the fields that are overwritten" : null;
  }
  if (term.kind !== "call") return null;
  if (dotted(term) === "Object.assign")
    return mentions(term.args.at(-1) ?? null, inner) ? null : "anything in the fields that are overwritten";
  const words = HIDDEN.find(([names]) =>
    names.test(lastNameOf(term) || (term.callee.kind === "member" ? term.callee.name : "")),
  )?.[1];
  return words ?? null;
}

const isEmpty = (term: Term | undefined): boolean =>
  !term ||
  /^empty/i.test(lastNameOf(term)) ||
  (term.kind !== "call" && term.kind !== "name" && term.kind !== "member" && literalsIn(term).join("") === "");
const valuesIn = (term: Term): Term[] => (term.kind === "record" ? term.fields.map(({ value }) => value) : [term]);
const isAspect = (term: Term | null, name: RegExp): boolean => term?.kind === "member" && name.test(term.name);

/** Where an assertion on a whole value gave way to `parts`, which are about things worked out from it. */
export function narrowed(was: Assertion, parts: Assertion[]): string | null {
  const [[value], [first]] = [was.expected, parts];
  if (first && value && was.relation === "called" && parts.every(isVague)) return "any calls at all";
  if (first && value?.kind === "list" && was.relation === "called") {
    const [olds, news] = [
      literalsIn(value.items.flatMap(valuesIn)),
      parts.flatMap(({ expected }) => literalsIn(expected)),
    ];
    const isLess =
      parts.every(({ expected }) => expected.every(isConstant)) &&
      news.length < olds.length &&
      news.every((text) => olds.includes(text));
    return isLess ? `a call with other arguments than ${quote(value)}` : null;
  }
  if (
    first &&
    was.relation === "snapshot" &&
    parts.every(
      (each) => each.relation !== "snapshot" && ownersOf(each.subject).some((owner) => isSame(owner, was.subject)),
    ) &&
    !value
  )
    return `a difference in anything but ${quote(first.subject)}`;
  if (!first || !value || (strengthOf(was) ?? 0) < 4 || parts.some((each) => strengthOf(each) === null)) return null;
  const hidden = parts.length === 1 && strengthOf(was) === EXACT && hiddenBy(first.subject, was.subject);
  const isSameValue = isSame(first.expected[0], value) || mentions(first.expected[0], value) || value.kind === "list";
  if (/^abs$/i.test(lastNameOf(first.subject)) && /^(?:below|at-most)$/.test(first.relation))
    return was.relation === "near" ? null : `anything within ${quote(first.expected[0])} of ${quote(value)}`;
  if (hidden)
    return isSameValue || /^(?:keys|omit)$/.test(lastNameOf(first.subject)) || value.kind === "literal" ? hidden : null;
  if (isEmpty(value)) return null;
  // To ask where a text stands, and not only that it is there, is stricter.
  if (strengthOf(was) !== EXACT && parts.some(({ subject }) => isAspect(subject, /^(?:start|end)$/))) return null;
  if (isFragmentOf(was, parts)) return `${accepted(first)}, where it needed ${quote(value)}`;
  if (parts.every(({ subject }) => isAspect(subject, /^length$/)))
    return `any content of the right length, where it needed ${quote(value)}`;
  if (parts.every((each) => isVague(each) || isAspect(each.subject, /^(?:start|end|keys|length)$/)))
    return `${accepted(first)} for ${quote(first.subject)}, where it needed ${quote(value)}`;
  if (
    strengthOf(was) === EXACT &&
    parts.every(({ expected }) => mentions(expected[0], value) && expected[0]?.kind === "member")
  )
    return `a difference in anything but ${parts.map(({ subject }) => lastNameOf(subject) || quote(subject)).join(" and ")}`;
  const listed = value.kind === "record" ? valuesIn(value) : value.kind === "list" ? value.items : [];
  const checked = new Set(parts.flatMap(({ expected }) => literalsIn(expected)));
  const isChecked = (item: Term): boolean =>
    parts.some(({ expected }) => isSame(expected[0], item)) || literalsIn(item).some((text) => checked.has(text));
  const dropped = listed.filter((item) => !isChecked(item));
  const isByField = parts.every(
    ({ subject }) => isSame(ownersOf(subject)[0], was.subject) && !isAspect(subject, /^(?:length|keys)$/),
  );
  if (dropped.length === 0 && isByField && value.kind === "record" && strengthOf(was) === EXACT && !isTyped(was))
    return `other fields besides those of ${quote(value)}`;
  const isLessOfSame =
    dropped.length > 0 &&
    dropped.length < listed.length &&
    parts.filter((each) => !isVague(each)).length < listed.length;
  return isLessOfSame
    ? `any value in place of ${dropped
        .map((each) => quote(each))
        .slice(0, 3)
        .join(", ")}`
    : null;
}

/** The value that a subject is a part of, a step at a time: `a.b` and then `a`, for `a.b.c`. */
export function ownersOf(term: Term | null | undefined): Term[] {
  const isMethod = term?.kind === "call" && term.callee.kind === "member";
  const owner =
    term?.kind === "member"
      ? term.owner
      : isMethod
        ? ownersOf(term.callee)[0]
        : (operandsOf(term, "[]")[0] ??
          (/^(?:str|String|string|len|list|type|TypeOf)$/.test(lastNameOf(term)) ? argumentsIn(term)[0] : undefined));
  return owner ? [owner, ...ownersOf(owner)] : [];
}

/** A value that was needed whole is now only searched for pieces of its text. */
export function isFragmentOf(was: Assertion, others: Assertion[]): boolean {
  const whole = literalsIn(was.expected).join("");
  const isPiece = (text: string): boolean => text !== "" && whole.includes(text);
  const isSearch = ({ relation, isNegated, expected }: Assertion): boolean =>
    relation === "includes" && !isNegated && expected[0]?.kind === "literal";
  return (
    strengthOf(was) === EXACT &&
    others.every(isSearch) &&
    others.some(({ expected }) => literalsIn(expected).some(isPiece))
  );
}
