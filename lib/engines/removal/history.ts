import { uniqueBy } from "../collections";
import { failingRunsOf } from "../health/catches";
import { type History, hasRun, isFailure } from "../health/history";
import { healthOf } from "../health/statistics";
import type { JointFailures, SoleCatch } from "./evidence";

/** The oldest run for each set of catchers, so that a refusal reads the same as more runs arrive. */
export function soleCatchesOf(history: History, leaving: ReadonlySet<number>, gone: ReadonlySet<number>): SoleCatch[] {
  const catches = failingRunsOf(history).flatMap(({ run, catchers }) => {
    const tests = catchers.filter((id) => (leaving.has(id) || !gone.has(id)) && healthOf(history, id) !== "broken");
    return tests.length > 0 && tests.every((id) => leaving.has(id)) ? { run: run.number, tests } : [];
  });
  return uniqueBy(catches, ({ tests }) => tests.join());
}

/** Each side is a test's variants, and fails when any of them does. */
export function jointFailuresOf({ runs }: History, removed: number[], kept: number[]): JointFailures {
  const counts = { both: 0, onlyRemoved: 0, onlyKept: 0 };
  for (const { outcomes } of runs) {
    const [ours = [], theirs = []] = [removed, kept].map((ids) => ids.map((id) => outcomes[id]));
    if (!ours.some(hasRun) || !theirs.some(hasRun)) continue;
    if (ours.some(isFailure)) counts[theirs.some(isFailure) ? "both" : "onlyRemoved"]++;
    else if (theirs.some(isFailure)) counts.onlyKept++;
  }
  return counts;
}
