import { memoize } from "../collections";
import type { History, RunRecord } from "./history";
import { isOutage } from "./outages";
import { failuresOf, statisticsOf } from "./statistics";

export interface FailingRun {
  run: RunRecord;
  /** The tests that caught something. There are none in an outage, or if every failure was a flake. */
  catchers: number[];
}

/** Oldest first. */
export const failingRunsOf = memoize((history: History): FailingRun[] => {
  const flakyIn = new Map(history.runs.map((run) => [run, new Set<number>()]));
  for (const [test, runs] of statisticsOf(history).flakes) for (const run of runs) flakyIn.get(run)?.add(test);
  return history.runs
    .filter((run) => failuresOf(run).length > 0)
    .map((run) => ({
      run,
      catchers: isOutage(run) ? [] : failuresOf(run).filter((test) => !flakyIn.get(run)?.has(test)),
    }));
});

/** The failing runs that would have had no catch without these tests, oldest first. */
export function caughtOnlyBy(history: History, tests: Iterable<number>): FailingRun[] {
  const ids = new Set(tests);
  return failingRunsOf(history).filter(({ catchers }) => catchers.length > 0 && catchers.every((id) => ids.has(id)));
}
