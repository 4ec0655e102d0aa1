import { currentId, type History, hasRun, type RunRecord } from "../health/history";
import type { Entry } from "./entry";

export const ranAgain = (run: RunRecord): Pick<Entry, "endedAt" | "ending"> => ({
  endedAt: new Date(run.startedAt),
  ending: `Ran again in run #${run.number}.`,
});

export const firstRunSince = ({ runs }: History, test: number, since: Date): RunRecord | undefined =>
  runs.find((run) => run.startedAt >= since.getTime() && hasRun(run.outcomes[test]));

/** What becomes of an open entry, given what is found for its test now. */
function carryOn(entry: Entry, found: Entry | undefined, back: RunRecord | undefined): Entry[] {
  if (!found) {
    // The run that seemed to lack it was only waiting for a shard.
    if (back && back.number === entry.evidence.firstRunWithout) return [];
    return [back ? { ...entry, ...ranAgain(back) } : entry];
  }
  const isDated = found.evidence.commit || found.evidence.firstRunWithout;
  if (back && isDated && back.startedAt < found.at.getTime()) return [{ ...entry, ...ranAgain(back) }, found];
  // An explanation is never given up for none, as when git is out of reach.
  if (entry.evidence.commit && !found.evidence.commit && found.kind !== "retired") return [entry];
  return [{ ...found, id: entry.id, at: isDated ? found.at : entry.at }];
}

/**
 * Brings the entries that come from results and code up to date. One that is no longer found stays until its test runs
 * again, since the runs that showed it may have been deleted. `delivered` are the tests that a known pull request removed.
 */
export function reconcile(
  stored: Entry[],
  findings: Entry[],
  history: History,
  delivered: Set<number>,
  now: Date,
): Entry[] {
  const unmatched = new Map(findings.map((finding) => [finding.test, finding]));
  const open = stored
    .filter(({ endedAt }) => !endedAt)
    .flatMap((entry) => {
      const test = currentId(history.tests, entry.test ?? -1);
      const found = unmatched.get(test);
      unmatched.delete(test);
      const onlySeemedGone = entry.kind === "vanished" || entry.kind === "retired";
      if (delivered.has(test)) return onlySeemedGone ? [] : { ...entry, endedAt: now, ending: "The test was removed." };
      if (test !== entry.test && onlySeemedGone && !found) return [];
      return carryOn({ ...entry, test }, found, firstRunSince(history, test, entry.at));
    });
  return [...stored.filter(({ endedAt }) => endedAt), ...open, ...unmatched.values()];
}
