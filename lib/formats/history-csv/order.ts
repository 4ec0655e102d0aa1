import type { CsvRun } from "./runs";

export type TimedRun = CsvRun & { time: number };

const STEP_MS = 1000;
/** Below this share of neighbours in order of time, the names are ids and no sequence. */
const LEAST_AGREEMENT = 0.8;

function inSequence(runs: CsvRun[]): CsvRun[] {
  const isNumbered = runs.every(({ name }) => /^\d+$/.test(name));
  const listed = isNumbered ? runs.toSorted((a, b) => Number(a.name) - Number(b.name)) : runs;
  const times = listed.flatMap(({ time }) => time ?? []);
  const agreeing = times.filter((time, index) => index > 0 && time >= (times[index - 1] ?? 0)).length;
  if (agreeing >= (isNumbered ? LEAST_AGREEMENT : 1) * (times.length - 1)) return listed;
  // An export with the newest first also lists the runs of one day backwards.
  const oldestFirst = (times[0] ?? 0) > (times.at(-1) ?? 0) ? listed.toReversed() : listed;
  return oldestFirst.toSorted((a, b) => (a.time ?? 0) - (b.time ?? 0));
}

/** Oldest first, each with a later time than the one before, since every page orders runs by time. */
export function inOrder(runs: CsvRun[], now: number): TimedRun[] {
  const ordered = inSequence(runs);
  const firstTimed = ordered.findIndex(({ time }) => time !== null);
  const [anchor, before] = firstTimed === -1 ? [now, runs.length - 1] : [ordered[firstTimed]?.time ?? now, firstTimed];
  let latest = anchor - (before + 1) * STEP_MS;
  return ordered.map((run) => {
    latest = run.time !== null && run.time > latest ? run.time : latest + STEP_MS;
    return { ...run, time: latest };
  });
}
