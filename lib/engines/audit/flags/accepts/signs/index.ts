import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import { isMoved } from "../departed";
import type { Loss, Survivor } from "../loss";
import { neverFailed } from "../strength";
import { lossOf } from "../successors";
import { forked, relaxed, shortened, widened, wrapped } from "./exactness";
import { lessIdentical, toldLess } from "./matchers";
import { itemised, subset, unordered } from "./order";
import type { Sign } from "./sign";

const SIGNS: Sign[] = [
  shortened,
  unordered,
  itemised,
  subset,
  wrapped,
  lessIdentical,
  forked,
  widened,
  relaxed,
  toldLess,
];

/** The last resort, where a check changed its form and no comparison could tell how. */
export function bySigns(was: Assertion, news: Assertion[], survivor: Survivor): Loss | [] {
  if (neverFailed(was) || isMoved(was, survivor)) return [];
  const found = SIGNS.map((sign) => sign(was, news, survivor)).find(Boolean);
  return (found && lossOf(found[0], was, found[1])) ?? [];
}
