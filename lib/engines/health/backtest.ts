import { groupBy, memoize, unique } from "../collections";
import { caughtOnlyBy, failingRunsOf } from "./catches";
import { type History, hasRun, type KnownTest, type RunRecord } from "./history";
import { isOutage } from "./outages";
import { failuresOf, statisticsOf } from "./statistics";

/** In milliseconds since 1970, with both ends included. */
export interface Period {
  from: number;
  to: number;
}

/** One test that a proposal takes out of the suite. */
export interface Removal {
  /** The present id of each variant of it that results name. Empty if they name none. */
  ids: number[];
  /** Where history chose it, the period of the runs that did. Replaying those would only repeat the choice. */
  chosenFrom: Period | null;
}

export interface Backtest {
  /** `unknown`: no result has any of the tests. `thin`: they ran in too few failing runs to tell. */
  evidence: "unknown" | "thin" | "enough";
  removed: number;
  /** Those of the removed that never ran, and that no figure here speaks for. */
  withoutResults: number;
  /** The runs replayed: each has a catch. */
  failingRuns: number;
  /** Those of them in which a removed test ran. */
  tellingRuns: number;
  /** The numbers of the runs that only removed tests caught, newest first. */
  misses: number[];
  /** How many runs are missed on average when as many tests are removed at random. */
  randomMisses: number;
  /** Failing runs that were not replayed. */
  leftOut: { outages: number; flaky: number; choosing: number };
  /** In one run of each test. Null where the reports give no time. */
  time: { savedMs: number; totalMs: number } | null;
}

/** No miss in ten runs still leaves room for missing one in four. Below that, it says next to nothing. */
export const FEWEST_TELLING_RUNS = 10;

/** Another repository's failures would only pad the figures. */
const suiteOf = ({ origin, repository }: KnownTest): string => `${origin} ${repository}`;

const suitesOf = memoize((history: History): Map<string, { size: number; totalMs: number }> => {
  const { present, ran, meanMs } = statisticsOf(history);
  const suites = groupBy(
    present.filter((id) => ran[id]),
    (id) => suiteOf(history.tests[id] as KnownTest),
  );
  const totalMs = (ids: number[]): number => ids.reduce((sum, id) => sum + (meanMs[id] ?? 0), 0);
  return new Map([...suites].map(([suite, ids]) => [suite, { size: ids.length, totalMs: totalMs(ids) }]));
});

/** The chance that `removed` tests drawn from `size` include every one of a run's catchers. */
function chanceOfMiss(catchers: number, removed: number, size: number): number {
  if (catchers > removed) return 0;
  let chance = 1;
  for (let drawn = 0; drawn < catchers; drawn++) chance *= (removed - drawn) / (size - drawn);
  return chance;
}

/** Replays the history without the removed tests. */
export function backtest(history: History, removals: Removal[]): Backtest {
  const [{ ran, meanMs }, suites] = [statisticsOf(history), suitesOf(history)];
  const ids = unique(removals.flatMap((removal) => removal.ids)).filter((id) => ran[id]);
  const removedBySuite = groupBy(ids, (id) => suiteOf(history.tests[id] as KnownTest));
  const suiteOfRun = (run: RunRecord): string => suiteOf(history.tests[failuresOf(run)[0] as number] as KnownTest);
  const tookPartInChoice = ({ startedAt }: RunRecord): boolean =>
    removals.some(({ chosenFrom }) => chosenFrom && chosenFrom.from <= startedAt && startedAt <= chosenFrom.to);

  const failing = failingRunsOf(history).filter(({ run }) => removedBySuite.has(suiteOfRun(run)));
  const caught = failing.filter(({ catchers }) => catchers.length > 0);
  const replayed = caught.filter(({ run }) => !tookPartInChoice(run));
  const tellingRuns = replayed.filter(({ run }) => ids.some((id) => hasRun(run.outcomes[id]))).length;
  const outages = failing.filter(({ run }) => isOutage(run)).length;
  const savedMs = ids.reduce((sum, id) => sum + (meanMs[id] ?? 0), 0);
  const totalMs = [...removedBySuite.keys()].reduce((sum, suite) => sum + (suites.get(suite)?.totalMs ?? 0), 0);

  return {
    evidence: ids.length === 0 ? "unknown" : tellingRuns < FEWEST_TELLING_RUNS ? "thin" : "enough",
    removed: removals.length,
    withoutResults: removals.filter((removal) => !removal.ids.some((id) => ran[id])).length,
    failingRuns: replayed.length,
    tellingRuns,
    misses: caughtOnlyBy(history, ids)
      .flatMap(({ run }) => (tookPartInChoice(run) ? [] : run.number))
      .reverse(),
    randomMisses: replayed.reduce((sum, { run, catchers }) => {
      const suite = suiteOfRun(run);
      return sum + chanceOfMiss(catchers.length, removedBySuite.get(suite)?.length ?? 0, suites.get(suite)?.size ?? 0);
    }, 0),
    leftOut: { outages, flaky: failing.length - caught.length - outages, choosing: caught.length - replayed.length },
    time: savedMs > 0 ? { savedMs, totalMs } : null,
  };
}
