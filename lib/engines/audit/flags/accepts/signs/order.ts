import { argumentsIn, lastNameOf, operandsOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import type { Term } from "@/lib/formats/test-code/anatomy/terms";
import { ownersOf } from "../subjects";
import { callsIn, isSame, literalsIn, mentions, termsOf } from "../terms";
import { isEquality, isRelated, nameOf, type Sign } from "./sign";

const UNORDERED = /^(?:sort(?:ed|By)?|toSorted|[sS]et|frozenset|(?:Hash|Tree)Set|Counter)$/;
const ANY_ORDER = /AnyOrder|CountEqual|ElementsMatch|[mM]embers/;
const SEARCH = /^(?:any|some|find|anyMatch|ContainsFunc)$/;

const ignoresOrder = (each: Assertion): boolean =>
  ANY_ORDER.test(each.matcher) ||
  callsIn(termsOf(each)).some((call) => UNORDERED.test(lastNameOf(call) || lastNameOf(call.callee)));
const positionIn = (term: Term): Term | undefined =>
  lastNameOf(term) === "get" ? argumentsIn(term)[0] : operandsOf(term, "[]")[1];
const isByPosition = (each: Assertion): boolean =>
  termsOf(each)
    .map((term) => operandsOf(term, "*")[0] ?? term)
    .flatMap((term) => [term, ...ownersOf(term)])
    .some((term) => /^\d+$/.test(textIn(positionIn(term)) ?? ""));

/** The same values are expected, of a result that is now sorted, or searched where it was read by position. */
export const unordered: Sign = (was, news, { before }) => {
  const [value] = was.expected;
  if (was.isNegated || !value || ignoresOrder(was)) return undefined;
  const texts = literalsIn(value);
  const holds = (terms: Term[]): boolean =>
    terms.some((each) => mentions(each, value)) ||
    (texts.length > 0 && texts.every((text) => literalsIn(terms).includes(text)));
  const isSorted = (now: Assertion): boolean =>
    isEquality(was) && ignoresOrder(now) && holds(now.expected) && !before.anatomy.assertions.some(ignoresOrder);
  const isSought = (now: Assertion): boolean =>
    (now.relation === "includes" || SEARCH.test(nameOf(now))) && !now.isNegated && holds(termsOf(now));
  const isPicked = (now: Assertion): boolean =>
    now.isInLoop && now.via.length === 0 && now.conditions.some((each) => holds([each]) || mentions(each, was.subject));
  const hasLostPlace = (now: Assertion): boolean => isByPosition(was) && !was.isInLoop && !isByPosition(now);
  const now = news.find(
    (each) =>
      (isRelated(was, each) && (isSorted(each) || (hasLostPlace(each) && isSought(each)))) ||
      (hasLostPlace(each) && isPicked(each)),
  );
  return now && ["the items in any order", now];
};

/** A whole list gave way to searches for its items. */
export const itemised: Sign = (was, news) => {
  const [value] = was.expected;
  const heirs = news.filter(({ subject }) => mentions(subject, was.subject));
  const isSearch = ({ relation, isNegated, expected }: Assertion): boolean =>
    relation === "includes" &&
    !isNegated &&
    value?.kind === "list" &&
    value.items.some((item) => isSame(item, expected[0]));
  const now = heirs.find(isSearch);
  const isAll = heirs.every((each) => isSearch(each) || lastNameOf(each.subject) === "length");
  return isEquality(was) && now && isAll && literalsIn(was.expected).length > 1
    ? ["the items in any order", now]
    : undefined;
};

/** An equality gave way to one search, of either side for each item of the other. */
export const subset: Sign = (was, news) => {
  const [now, ...others] = news.filter((each) => termsOf(each).some((term) => mentions(term, was.subject)));
  if (!isEquality(was) || !now || others.length > 0 || now.isNegated || !/^(?:all|every)$/.test(nameOf(now)))
    return undefined;
  const isSearch = /\ball\(\s*\[?\s*(\w+) in .*\sfor \1 in |\.every\(\(?(\w+)\)? =>.*\.(?:includes|has)\(\2\)/s;
  return isSearch.test(now.site.text) ? ["any result of which one side has the other's items", now] : undefined;
};
