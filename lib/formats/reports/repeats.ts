import { withVariant } from "./names";
import { groupBy } from "./namesakes";
import type { Outcome, TestResult } from "./report";

/** What it means, for the runner that wrote an entry, when a name comes again. */
export type Repeats =
  /** Its names are unique, so the same test ran again. */
  | "attempts"
  /** The same, and it writes a failed attempt as an empty entry. */
  | "empty-attempts"
  /** It keeps retries inside one entry, so this is another test. */
  | "namesakes"
  | "unknown";

/** What entries have in common beyond their names. */
export interface Origin {
  repeats: Repeats;
  /** The project, suite and host that ran them, one to a line. Any may stand for a browser or a configuration. */
  labels?: string;
}

export interface Entry {
  result: TestResult;
  origin: Origin;
  /** Differs between entries that the report tells apart by something that names leave out, such as a line. */
  mark: number;
}

/** Machines' names, ids and shards' numbers differ from run to run. */
const UNSTABLE_LABEL = /\d{3}|\d[a-f]+\d|^$|\b(?:shard|runner|worker|agent|node)[-_ ]?\w*\d/i;

/** A runner retries until a test passes, so a timed pass before another pass is a test of its own. */
function areAttempts(entries: Entry[]): boolean {
  const { repeats } = (entries[0] as Entry).origin;
  if (repeats !== "unknown") return repeats !== "namesakes";
  const earlier = entries.map(({ result }) => result);
  const last = earlier.pop() as TestResult;
  if (last.outcome === "skipped") return false;
  const isEmpty = ({ durationMs }: TestResult): boolean => durationMs === null && last.durationMs !== null;
  return last.outcome === "failed" || earlier.every((result) => result.outcome !== "passed" || isEmpty(result));
}

function outcomeOfAttempts(entries: Entry[]): Outcome {
  const ran = entries.filter(({ result }) => result.outcome !== "skipped");
  const last = ran.pop();
  if (last?.result.outcome !== "passed") return last?.result.outcome ?? "skipped";
  const hasFailed = ({ result, origin }: Entry): boolean =>
    result.outcome !== "passed" || (origin.repeats === "empty-attempts" && origin === last.origin);
  return ran.some(hasFailed) ? "flaky" : "passed";
}

function joinAttempts(entries: Entry[]): Entry {
  const first = entries[0] as Entry;
  if (entries.length === 1) return first;
  const results = entries.map(({ result }) => result);
  const durationMs = results.findLast((it) => it.outcome !== "skipped" && it.durationMs !== null)?.durationMs ?? null;
  const message = results.find((it) => it.message)?.message ?? null;
  return { ...first, result: { ...first.result, outcome: outcomeOfAttempts(entries), durationMs, message } };
}

/** By the first label that tells them apart and will be the same next time, if there is one. */
function labelled(tests: Entry[]): TestResult[] {
  const labelAt = ({ origin }: Entry, at: number): string => origin.labels?.split("\n")[at] ?? "";
  const choices = tests[0]?.origin.labels?.split("\n").map((_, at) => tests.map((test) => labelAt(test, at)));
  const labels = choices?.find((all) => new Set(all).size > 1 && !all.some((label) => UNSTABLE_LABEL.test(label)));
  return tests.map(({ result }, at) => (labels ? withVariant(result, labels[at] as string) : result));
}

/** The tests behind entries that share a name. Some may still share it. */
export function settleRepeats(namesakes: Entry[]): TestResult[] {
  const groups = groupBy(namesakes, ({ origin, mark }) => `${mark} ${origin.labels}`);
  return labelled(groups.flatMap((alike) => (areAttempts(alike) ? joinAttempts(alike) : alike)));
}
