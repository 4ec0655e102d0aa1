import { operandsOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { looserCall } from "./calls";
import { isErrorSnapshot, looserError, looserThanSnapshot } from "./errors";
import { isBound, isTextual, isWider } from "./ranges";
import { isByIdentity, isContrary, isRestated, libraryOf } from "./restated";
import { accepted, EXACT, isCoercing, needed, strengthOf } from "./strength";
import { isSame, keyOf, quote, readsError, withAny, wordsIn } from "./terms";
import { unproven } from "./unproven";
import { looserValue } from "./values";

const contrast = (was: Assertion, now: Assertion): string => `${accepted(now)}, where it needed ${needed(was)}`;

/** Matchers that take the same arguments, and what the second lets through. */
const LAXER: [strict: RegExp, lax: RegExp, accepts: string][] = [
  [/^isExactlyInstanceOf$/, /^isInstanceOf$/, "subtypes too"],
  [/^all(?:Match|Satisfy)$/, /^any(?:Match|Satisfy)$/, "one item that fits, where it needed all to"],
  [/^contains(?:Only|All|Exactly\w*)?$/, /^containsAny(?:Elements)?Of$/, "any one of the items"],
];

function laxerMatcher(was: Assertion, now: Assertion): string | undefined {
  const hasHoles = ({ relation, expected }: Assertion): boolean =>
    relation === "snapshot" && expected[0]?.kind === "record";
  if (was.relation === "snapshot" && !hasHoles(was) && hasHoles(now))
    return `anything that fits ${quote(now.expected[0])}`;
  return LAXER.find(([strict, lax]) => strict.test(was.matcher) && lax.test(now.matcher))?.[2];
}

function ofEqualities(was: Assertion, now: Assertion, value: Term, next: Term): string | null {
  if (libraryOf(was) === libraryOf(now) && isSame(value, next) && value.kind !== "literal") {
    if (was.matcher === "toStrictEqual" && now.matcher === "toEqual") return "undefined fields and other classes";
    const isIdentity = isByIdentity(was) || (was.matcher === "toBe" && /^(?:list|record)$/.test(value.kind));
    if (
      isIdentity &&
      !isByIdentity(now) &&
      (now.matcher !== was.matcher || was.matcher === "assert") &&
      now.matcher !== "toBe"
    )
      return "an equal copy, where it needed the same object";
  }
  return looserValue(value, next, false);
}

/** For an assertion that now says only whether something fails. In Go, a nil value already said that. */
function looserOutcome(was: Assertion, now: Assertion): string | null {
  const neededValue = (strengthOf(was) ?? 0) > 2 && textIn(was.expected[0]) !== "null" && was.relation !== "present";
  if (now.isNegated) return neededValue ? "any result that is not an error" : null;
  const [condition, ...others] = now.conditions;
  const isOptional =
    condition && others.length === 0 && readsError(operandsOf(condition, "!==")[0] ?? null, was.subject);
  const error = quote(now.expected[0]);
  const isFixed = now.expected[0]?.kind !== "literal" && !/want|expect/i.test(error);
  return was.relation === "fails" && was.conditions.length === 0 && isOptional && isFixed
    ? `the error ${error} too`
    : null;
}

function looserCondition({ subject: was }: Assertion, { subject: now }: Assertion): string | null {
  if (!was || !now) return null;
  const [old, next] = [keyOf(was), keyOf(now)];
  if (old !== next && withAny(old) === next) return "one item that fits, where it needed all to";
  const words = new Set(wordsIn(now));
  const hasMore = next.split("<||>").length > old.split("<||>").length && wordsIn(was).every((word) => words.has(word));
  return hasMore ? "another alternative too" : null;
}

/**
 * What `now` accepts that `was` did not, in words, where both are about one value. Null if it is as strict.
 * `all` holds every assertion that is now made about that value.
 */
export function looser(was: Assertion, now: Assertion, all: Assertion[]): string | null {
  const laxer = laxerMatcher(was, now);
  if (laxer) return laxer;
  if (was.relation === now.relation && !was.isNegated && !now.isNegated) {
    if (was.relation === "fails") return looserError(was, now);
    if (was.relation === "called") return looserCall(was, now, all);
  }
  if (was.relation === "call-order" && now.relation === "called") return "the calls in any order";
  if (was.relation === "called" && was.isNegated && now.relation === "called" && now.isNegated)
    return was.expected.length < now.expected.length ? `any call but one with ${quote(now.expected[0])}` : null;
  if (was.relation === "truthy" && now.relation === "truthy" && !was.isNegated && !now.isNegated)
    return looserCondition(was, now);
  const [before, after] = [strengthOf(was), strengthOf(now)];
  if (isErrorSnapshot(was) && now.relation === "fails") return looserThanSnapshot(was, now);
  if (now.relation === "fails") return looserOutcome(was, now);
  if (now.relation === "unknown") return unproven(was, [now], [])?.[0] ?? null;
  if (before === null || after === null) return null;
  const [[value], [next]] = [was.expected, now.expected];
  const losesType = was.relation === "equals" && !was.isNegated && isCoercing(now);
  if ((after < before || losesType) && !(isBound(was) && isBound(now)))
    return isContrary(was, now) || isRestated(was, now) ? null : contrast(was, now);
  const isLessSure = was.isNegated ? isTextual(was) : was.relation === "truthy" && libraryOf(was) === libraryOf(now);
  if (isLessSure && now.relation === "present" && !now.isNegated) return contrast(was, now);
  if (!value || !next || was.isNegated !== now.isNegated) return null;
  if (isWider(was, now, value, next)) return contrast(was, now);
  if (was.isNegated || was.relation !== now.relation) return null;
  if (before === EXACT) return ofEqualities(was, now, value, next);
  return looserValue(value, next, was.relation === "includes");
}

/** The ways in which `a || b` can hold. */
export function alternativesIn(term: Term | null): Term[] {
  const operands = operandsOf(term, "||");
  return operands.length > 0 ? operands.flatMap(alternativesIn) : term ? [term] : [];
}
