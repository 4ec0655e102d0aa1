import { DAY_MS } from "@/lib/formats/time";
import { groupBy, memoize } from "../collections";
import { CODES, DURATION_MS, type History, type RunRecord } from "./history";
import { failuresOf, statisticsOf } from "./statistics";
import { totalsOf } from "./totals";

export interface SuiteFigures {
  /** Different tests that ran. */
  tests: number;
  /** Of results that were not skipped. One that needed a retry is no pass. */
  passRate: number;
  /** What one run of each test costs. */
  durationMs: number;
  /** Suspects over tests that ran. */
  flakeRate: number;
}

export interface TrendPeriod extends SuiteFigures {
  from: number;
  /** Not included. */
  to: number;
  runs: number;
}

/** `runs` is a part of the history, or all of it. */
export function figuresOf(history: History, runs: RunRecord[]): SuiteFigures {
  const { flakes } = statisticsOf(history);
  const latest = new Uint16Array(history.tests.length);
  const ran = new Uint8Array(history.tests.length);
  const suspects = new Set<number>();
  let [passed, results] = [0, 0];
  for (const run of runs) {
    const { outcomes, durations } = run;
    for (let test = 0; test < outcomes.length; test++) {
      if (outcomes[test] === 0 || outcomes[test] === CODES.skipped) continue;
      ran[test] = 1;
      latest[test] = durations[test] as number;
    }
    const totals = totalsOf(run);
    passed += totals.passed;
    results += totals.passed + totals.failed + totals.flaky;
    for (const test of failuresOf(run)) if (flakes.get(test)?.includes(run)) suspects.add(test);
  }
  const tests = ran.reduce((sum, one) => sum + one, 0);
  return {
    tests,
    passRate: results === 0 ? 0 : passed / results,
    durationMs: latest.reduce((sum, step) => sum + (DURATION_MS[step] as number), 0),
    flakeRate: tests === 0 ? 0 : suspects.size / tests,
  };
}

export const overallFigures = memoize((history: History): SuiteFigures => figuresOf(history, history.runs));

const MOST_PERIODS = 60;

/** By UTC day, or by several days where the history is long. Periods in which no test ran are left out. */
export const trendOf = memoize((history: History): TrendPeriod[] => {
  const [first, last] = [history.runs[0], history.runs.at(-1)];
  if (!first || !last) return [];
  const length = DAY_MS * Math.max(1, Math.ceil((last.startedAt - first.startedAt) / DAY_MS / MOST_PERIODS));
  return [...groupBy(history.runs, ({ startedAt }) => Math.floor(startedAt / length) * length)]
    .map(([from, runs]) => ({ from, to: from + length, runs: runs.length, ...figuresOf(history, runs) }))
    .filter(({ tests }) => tests > 0);
});
