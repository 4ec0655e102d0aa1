import { argumentsIn, isOperation, lastNameOf } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { isConstant, subtermsOf } from "@/lib/formats/test-code/anatomy/walk";
import { isContrary } from "./restated";
import { accepted, EXACT, isTyped, needed, strengthOf } from "./strength";
import { hiddenBy, ownersOf } from "./subjects";
import { isSame, literalsIn, mentions, quote, wordsIn } from "./terms";

/** These give the same value in another form. */
const CONVERTS =
  /^(?:str|repr|[sS]tring|toString|list|tuple|dict|bytes|from|u?int\d*|float\d*|Number|(?:en|de)code|stringify|valueOf|getTime|toISOString|toJSON|toJS|to_?(?:[aA]rray|[lL]ist)|asList)$/;
/** These give one result for several values. */
const BLURS =
  /^(?:replace\w*|Replace\w*|sub|filter\w*|(?:r|R)?[sS]plit\w*|r?partition|Fields|loads|sort\w*|[sS]et|frozenset|HashSet|[tT]rim\w*|Truncate\w*|truncate\w*|round|Round)$|^_?(?:[nN]ormali[sz]e|[sS]trip|[sS]aniti[sz]e|[sS]crub|[rR]edact|[wW]ithout|[oO]mit|[iI]gnore)/;
/** Matchers and predicates that Winnow does not know, whose names say that they are no equality. */
export const LOOSE =
  /^(?:any|some|either|within|or$)|AnyOf|contain|includ|[mM]atch(?:es|String)?$|almost|approx|close|near|similar|subset|between|range|like|ignor|prefix|suffix|(?:start|end)s?_?with|search|index_?of/i;

const SEARCHES = /^(?:match|exec|search|find|[iI]ndex(?:Of)?|test|includes|contains|has)$/;

/** A value without the conversions around it. */
export function coreOf(term: Term | null | undefined): Term | null {
  if (term?.kind !== "call" || !CONVERTS.test(lastNameOf(term))) return term ?? null;
  const [argument] = argumentsIn(term);
  const isMethod = term.callee.kind === "member" && (!argument || argument.kind === "literal");
  return coreOf(isMethod && term.callee.kind === "member" ? term.callee.owner : argument) ?? term;
}

/** The calls and operations through which `inner` becomes `whole`, outermost first. */
function pathTo(whole: Term | null | undefined, inner: Term | null): Term[] {
  if (!whole || isSame(whole, inner) || !mentions(whole, inner)) return [];
  return [
    whole,
    ...pathTo(
      subtermsOf(whole).find((each) => mentions(each, inner)),
      inner,
    ),
  ];
}

const blurs = (step: Term): boolean =>
  step.kind === "call" ? BLURS.test(lastNameOf(step)) : isOperation(step, "/", "//", "%");

/** What an equality now passes its subject through, and did not, that loses some of it. */
function blurOf(was: Assertion, now: Assertion): Term | undefined {
  const core = coreOf(was.subject);
  const known = new Set(pathTo(was.subject, core).map(lastNameOf));
  return pathTo(now.subject, core).find((step) => blurs(step) && !known.has(lastNameOf(step)));
}

/** These change a value's shape, so where the same is expected of it, the code gives another shape now. */
const RESHAPES = /split|partition|Fields|loads|keys/i;

/** An equality expects what it did, of a variable that now goes through something that loses part of it. */
export function blurredOnTheWay(was: Assertion, now: Assertion): string | null {
  const isAlike = strengthOf(was) === EXACT && strengthOf(now) === EXACT && mentions(now.subject, was.subject);
  if (!isAlike || now.subject?.kind !== "call" || RESHAPES.test(lastNameOf(now.subject))) return null;
  const blur = blurs(now.subject) ? `the differences that ${lastNameOf(now.subject)} hides` : null;
  return hiddenBy(now.subject, was.subject) ?? blur;
}

function isWeaker(now: Assertion, was: Assertion): boolean {
  const { relation, subject, matcher, expected, isNegated } = now;
  if (relation === "unknown") return LOOSE.test(matcher) || LOOSE.test(lastNameOf(expected[0]));
  // A predicate of the project's own may well be an equality.
  if (relation === "truthy" && subject?.kind === "call") return !isNegated && LOOSE.test(lastNameOf(subject));
  if (relation === "truthy" && (isNegated || isTyped(now) || subject?.kind === "other")) return false;
  if (relation === "resembles" || (relation === "present" && isNegated) || isContrary(was, now)) return false;
  if (relation === "includes" && expected[0]?.kind === "record") return false;
  return (strengthOf(now) ?? EXACT) < EXACT;
}

const textOf = ({ expected }: Assertion): string => literalsIn(expected).join(" ").toLowerCase();

/** Whether a new assertion is about the value that an old one was, in some other form. */
function isKin(now: Assertion, was: Assertion): boolean {
  if (now.relation === "fails") return false;
  const core = coreOf(was.subject);
  if (mentions(now.subject, core) || now.expected.some((each) => mentions(each, core))) return true;
  const wordsOf = ({ subject }: Assertion): string => (subject ? wordsIn(subject).sort().join() : "");
  if (isOperation(was.subject, "-") && wordsOf(now) === wordsOf(was)) return true;
  const values = literalsIn(now.subject ? [now.subject, ...now.expected] : []);
  const isAmongItems =
    now.subject?.kind === "other" || argumentsIn(now.subject).some(({ kind }) => /^(?:other|function)$/.test(kind));
  const isSought = textOf(was) !== "" && literalsIn(was.expected).every((text) => values.includes(text));
  if (isAmongItems && isSought && ownersOf(core).some((owner) => mentions(now.subject, owner))) return true;
  const isSearch = /^(?:includes|matches)$/.test(now.relation) && !now.isNegated;
  const [value] = was.expected;
  if (isSearch && value && !isConstant(value)) return isSame(value, now.expected[0]);
  return isSearch && textOf(now).length > 1 && textOf(was).includes(textOf(now));
}

/** One text gave way to searches for pieces of it, which may stand apart. */
export function scattered(was: Assertion, others: Assertion[]): string | null {
  const [value] = was.expected;
  if (was.relation !== "includes" || was.isNegated || value?.kind !== "literal" || others.length === 0) return null;
  const isPiece = (each: Assertion): boolean =>
    each.relation === "includes" &&
    !each.isNegated &&
    textOf(each).trim() !== "" &&
    textOf(each).trim().length < value.value.trim().length &&
    textOf(was).includes(textOf(each).trim());
  return others.every(isPiece) ? `anything that has pieces of ${quote(value)}` : null;
}

/**
 * The default where no particular loosening is recognised: an equality is gone, and nothing that stands in for it
 * pins the value down. `wholes` are new assertions on what its subject is a part of.
 */
export function unproven(was: Assertion, fresh: Assertion[], wholes: Assertion[]): [string, Assertion] | null {
  const isOfValue = (whole: Assertion): boolean =>
    lastNameOf(was.subject) === "length" || whole.expected.length === 0 || textOf(was).includes(textOf(whole));
  const heirs = fresh.filter((each) => (wholes.includes(each) && isOfValue(each)) || isKin(each, was));
  const [first] = heirs;
  if (!first) return null;
  const pieces = scattered(was, heirs);
  if (pieces) return [pieces, first];
  // That a search finds nothing is no value to pin down.
  if (strengthOf(was) !== EXACT || (was.subject?.kind === "call" && SEARCHES.test(lastNameOf(was.subject))))
    return null;
  const blurred = heirs.find((each) => strengthOf(each) === EXACT && blurOf(was, each));
  const blur = blurred && blurOf(was, blurred);
  if (blur && heirs.every((each) => blurOf(was, each)))
    return [`the differences that ${lastNameOf(blur) || "division"} hides, where it needed ${needed(was)}`, blurred];
  const isKept = fresh.some((each) => strengthOf(each) === EXACT && isSame(each.expected[0], was.expected[0]));
  if (isKept || !heirs.every((each) => isWeaker(each, was))) return null;
  const isNamed = first.relation === "unknown" || first.relation === "truthy";
  const what = isNamed
    ? `whatever passes ${first.relation === "truthy" ? quote(first.subject) : first.matcher}`
    : accepted(first);
  const demand = isSame(was.subject, first.subject) ? needed(was) : `${quote(was.subject)} to be ${needed(was)}`;
  return [`${what}, where it needed ${demand}`, first];
}
