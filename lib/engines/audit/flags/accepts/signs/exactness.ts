import { argumentsIn, fieldIn, lastNameOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { isBound, isWiderBound } from "../ranges";
import { isAboutEnvironment } from "../reach";
import { isContrary } from "../restated";
import { accepted, EXACT, isVague, needed, strengthOf } from "../strength";
import { ownersOf } from "../subjects";
import { isSame, keyOf, literalsIn, mentions, quote, readsError } from "../terms";
import { coreOf, LOOSE } from "../unproven";
import { isEquality, isRelated, nameOf, type Sign } from "./sign";

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

/** A whole text is expected nowhere now, and pieces of it are, of something else. */
export const shortened: Sign = (was, news, { after }) => {
  const [value] = was.expected;
  if (!isEquality(was) || value?.kind !== "literal" || value.type !== "string") return undefined;
  const whole = value.value;
  const { rows } = after.anatomy;
  const isKept = literalsIn([...(rows ?? []), ...news.flatMap(({ expected }) => expected)]).includes(whole);
  const related = news.filter((now) => !now.isNegated && (isRelated(was, now) || was.relation === "fails"));
  if (isKept || related.some((now) => isSame(now.subject, was.subject) && isEquality(now))) return undefined;
  const piecesOf = ({ expected }: Assertion): string[] =>
    expected.flatMap((each) => textIn(each) ?? []).filter((text) => lettersOf(text) && whole.includes(text));
  const now = related.find((each) => piecesOf(each).length > 0 && each.expected[0]?.kind === "literal");
  if (!now) return undefined;
  const rest = lettersOf(related.flatMap(piecesOf).reduce((text, piece) => text.replace(piece, ""), whole));
  const isOfParts = related.every(({ subject }) => subject?.kind === "member" && isSame(subject.owner, was.subject));
  const isTelling = rest.length > 2 && lettersOf(piecesOf(now).join("")).length > 2;
  return isTelling || isOfParts
    ? [`anything with ${quote(now.expected[0])}, not only ${quote(value)}`, now]
    : undefined;
};

/** Of the conversions, these give one text for values of different types. */
const AS_TEXT = /^(?:str|repr|String)$/;

/** Both sides of an equality now pass through one function. */
export const wrapped: Sign = (was, news) => {
  const wraps = (outer: Term | null | undefined, inner: Term | null | undefined): boolean =>
    isSame(argumentsIn(outer)[0], inner) && (isSame(coreOf(outer), outer) || AS_TEXT.test(lastNameOf(outer)));
  const now = news.find(
    ({ subject, expected: [value] }) =>
      lastNameOf(subject) !== "" &&
      lastNameOf(subject) === lastNameOf(value) &&
      ((wraps(subject, was.subject) && wraps(value, was.expected[0])) ||
        (wraps(value, was.subject) && wraps(subject, was.expected[0]))),
  );
  return isEquality(was) && now ? [`the differences that ${lastNameOf(now.subject)} hides`, now] : undefined;
};

/** The result now chooses between two sets of checks, of which one is new. */
export const forked: Sign = (was, news, { before }) => {
  if (!isEquality(was) || before.anatomy.assertions.some(({ conditions }) => conditions.length > 0)) return undefined;
  const isOfResult = ({ conditions: [condition, ...others], subject, isInLoop, via }: Assertion): boolean =>
    others.length + via.length === 0 &&
    !isInLoop &&
    condition !== undefined &&
    !isAboutEnvironment(condition) &&
    [subject, ...ownersOf(subject)].some((each) => mentions(condition, each));
  const sides = news.filter(isOfResult);
  const isKept = ({ expected }: Assertion): boolean =>
    literalsIn(expected).some((text) => literalsIn(was.expected).includes(text));
  const kept = sides.find(isKept);
  const other = kept && sides.find((each) => keyOf(each.conditions[0]) !== keyOf(kept.conditions[0]) && !isKept(each));
  return other && [`another outcome too, where ${quote(other.conditions[0])}`, other];
};

/** A bound moved outward while what it limits was measured anew. */
export const widened: Sign = (was, news) => {
  const bounds = news.filter(isBound);
  const [now] = bounds;
  return isBound(was) && now && !isVague(was) && bounds.every((each) => isWiderBound(was, each))
    ? [`${accepted(now)}, where it needed ${needed(was)}`, now]
    : undefined;
};

/** An equality is gone, and all that is newly asked of its operands is less than one. */
export const relaxed: Sign = (was, news) => {
  const isCount = was.relation === "called" && !was.isNegated && fieldIn(was.expected[0], "times") !== undefined;
  if (!(isEquality(was) || isCount) || textIn(was.expected[0]) === "null") return undefined;
  const operands = was.relation === "truthy" ? argumentsIn(was.subject) : [];
  const isOnIt = (now: Assertion): boolean =>
    was.relation === "fails"
      ? isRelated(was, now) && (now.relation === "fails" || readsError(now.subject))
      : [was.subject, ...operands.slice(0, 1)].some((each) => mentions(now.subject, each));
  const isLess = (now: Assertion): boolean => {
    if (now.isNegated || isContrary(was, now) || isEquality(now)) return false;
    if (nameOf(now)) return LOOSE.test(nameOf(now));
    return now.relation === "fails" ? was.relation === "fails" : (strengthOf(now) ?? EXACT) < EXACT;
  };
  // `looser` has judged two that it can read, on one subject.
  const isUnjudged = (now: Assertion): boolean =>
    nameOf(was) !== "" || (now.relation !== "fails" && (was.relation === "fails" || isBound(now)));
  const heirs = news.filter(isOnIt);
  const now = heirs.find(isUnjudged);
  if (!now || !heirs.every(isLess)) return undefined;
  return [`${nameOf(now) ? `whatever passes ${nameOf(now)}` : accepted(now)}, where it needed an exact value`, now];
};
