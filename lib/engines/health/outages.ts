import type { Columns } from "./history";
import { totalsOf } from "./totals";

/** When three tests run and two fail, one bug explains it as well as an outage does. */
const FEWEST_FAILURES_IN_AN_OUTAGE = 5;

/** Most of the run failed, which says little about any one test. */
export function isOutage(run: Columns): boolean {
  const { passed, failed, flaky } = totalsOf(run);
  return failed + flaky >= FEWEST_FAILURES_IN_AN_OUTAGE && failed + flaky > passed;
}
