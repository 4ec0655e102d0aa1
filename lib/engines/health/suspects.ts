import { memoize, uniqueBy } from "../collections";
import { CODES, type History, isFailure, type RunRecord } from "./history";
import { healthOf, statisticsOf } from "./statistics";

/** One commit on which a test both failed and passed. A run that passed on a retry is in both lists. */
export interface FlakeEvidence {
  /** Null for a retry in a run that named no commit. */
  commit: string | null;
  failedIn: number[];
  passedIn: number[];
}

/** Worst first: by the runs in which each flaked, then by their share of its runs, then by the latest. */
export const suspectsOf = memoize((history: History): number[] => {
  const { flakes, ran } = statisticsOf(history);
  return [...flakes]
    .map(([test, runs]) => ({ test, count: runs.length, ran: ran[test] ?? 0, last: runs.at(-1)?.startedAt ?? 0 }))
    .sort((a, b) => b.count - a.count || a.ran - b.ran || b.last - a.last || a.test - b.test)
    .map(({ test }) => test);
});

/** Those that have failed most often first. */
export const brokenOf = memoize((history: History): number[] => {
  const { present, failures } = statisticsOf(history);
  return present
    .filter((test) => failures[test] && healthOf(history, test) === "broken")
    .sort((a, b) => (failures[b] as number) - (failures[a] as number));
});

const commitOf = (run: RunRecord): unknown => (run.commit ? `${run.repository} ${run.commit}` : run);

/** The latest commits first. */
export function evidenceOf(history: History, test: number, most: number): FlakeEvidence[] {
  const flakes = statisticsOf(history).flakes.get(test) ?? [];
  return uniqueBy(flakes.toReversed(), commitOf)
    .slice(0, most)
    .map((flake) => {
      const siblings = history.runs.filter((run) => run.commit === flake.commit && commitOf(run) === commitOf(flake));
      const runsWhere = (holds: (code: number | undefined) => boolean): number[] =>
        siblings.filter(({ outcomes }) => holds(outcomes[test])).map(({ number }) => number);
      return {
        commit: flake.commit,
        failedIn: runsWhere(isFailure),
        passedIn: runsWhere((code) => code === CODES.passed || code === CODES.flaky),
      };
    });
}
