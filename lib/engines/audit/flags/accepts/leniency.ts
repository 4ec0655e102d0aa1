import { lastNameOf } from "@/lib/formats/test-code/anatomy/build";
import type { TermOf } from "@/lib/formats/test-code/anatomy/terms";
import type { Version } from "../change";
import { type Loss, type Survivor, siteIn } from "./loss";
import { callsIn, keyOf, quote, stepsIn } from "./terms";

/** The options of go-cmp, gomock and AssertJ that leave something out of a comparison. */
const LENIENT =
  /^(?:Ignore(?:Fields|Types|MapEntries|SliceElements)|Equate(?:Approx|ApproxTime)|SortSlices|AnyTimes|ignoring(?:Fields\w*|CollectionOrder\w*|\w+NullFields))$/;

const optionsIn = ({ anatomy }: Version): TermOf<"call">[] =>
  callsIn(anatomy.steps).filter((call) => LENIENT.test(lastNameOf(call)));

/** The same comparisons, told to overlook more. */
export function newLeniency({ before, after }: Survivor): Loss[] {
  const [olds, news] = [optionsIn(before), optionsIn(after)];
  const sizeOf = (options: typeof olds): number => options.reduce((sum, { args }) => sum + 1 + args.length, 0);
  const known = new Set(olds.map((each) => quote(each, Number.POSITIVE_INFINITY)));
  const added = news.find((each) => !known.has(quote(each, Number.POSITIVE_INFINITY)));
  const [first] = before.anatomy.assertions.filter(({ relation }) => /^(?:equals|called|unknown)$/.test(relation));
  if (!added || !first || sizeOf(news) <= sizeOf(olds)) return [];
  const now = siteIn(after.file, added);
  const at = after.anatomy.assertions.findIndex(({ site }) => site.file === now.file && site.end > now.start);
  const words = `now accepts the differences that ${lastNameOf(added)} overlooks`;
  return [{ words, was: before.anatomy.assertions[at] ?? first, now }];
}

/** Truth's `containsExactly` minds the order only when `inOrder` follows. */
export function lostOrder({ before, after }: Survivor): Loss[] {
  const statements = new Set(stepsIn(after.anatomy.steps).map((step) => (step.kind === "do" ? keyOf(step.term) : "")));
  const news = callsIn(after.anatomy.steps);
  return callsIn(before.anatomy.steps).flatMap((call) => {
    const key = call.callee.kind === "member" && call.callee.name === "inOrder" && keyOf(call.callee.owner);
    const now = key && statements.has(key) && !statements.has(keyOf(call)) && news.find((each) => keyOf(each) === key);
    if (!now) return [];
    const was = { site: siteIn(before.file, call), via: [] };
    return { words: "now accepts the items in any order", was, now: siteIn(after.file, now) };
  });
}
