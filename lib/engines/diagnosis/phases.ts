import type { Cause } from "./causes";

/** `atOnce` is how many processes run together, where the runner has no parallel mode of its own. */
export const PHASES = {
  alone: { label: "Alone", attempts: 5, atOnce: 1 },
  group: { label: "With its group", attempts: 5, atOnce: 1 },
  parallel: { label: "In parallel", attempts: 6, atOnce: 3 },
} as const;

export type Phase = keyof typeof PHASES;
export const PHASE_NAMES = Object.keys(PHASES) as Phase[];

/** `not_run` has a report without a result for the test; `no_report` has not even that. Neither is a pass. */
export type AttemptOutcome = "passed" | "failed" | "not_run" | "no_report" | "timed_out";

export interface Tally {
  passed: number;
  failed: number;
  /** Attempts that say nothing about the test. */
  undecided: number;
}

export type Tallies = Record<Phase, Tally>;

export function tallyOf(attempts: { outcome: string }[]): Tally {
  const count = (outcome: AttemptOutcome): number => attempts.filter((attempt) => attempt.outcome === outcome).length;
  const [passed, failed] = [count("passed"), count("failed")];
  return { passed, failed, undecided: attempts.length - passed - failed };
}

export function talliesOf(attempts: { phase: string; outcome: string }[]): Tallies {
  const of = (phase: Phase): Tally => tallyOf(attempts.filter((attempt) => attempt.phase === phase));
  return { alone: of("alone"), group: of("group"), parallel: of("parallel") };
}

export const failureRate = ({ passed, failed }: Tally): number => failed / (passed + failed || 1);

export interface Finding {
  kind: "unknown" | "not_reproduced" | "broken" | "by_itself" | "needs_others" | "with_others" | "in_parallel";
  text: string;
  /** The cause that this pattern points to, if it points to one. */
  cause?: Cause;
  /** A test that is flaky by itself could well have given the same attempts. */
  mayBeChance?: boolean;
}

/** What was seen, what that means, and the cause behind it. */
const CONTRASTS = {
  needs_others: ["It passed only with its group", "it needs another test to run first", "order-dep"],
  with_others: ["It passed alone but failed with its group", "another test leaves something behind", "order-dep"],
  in_parallel: [
    "It failed only in parallel",
    "it shares something with other work, or cannot bear load",
    "concurrency",
  ],
} as const;

const MOST_CHANCE = 0.1;

/** All `odd` outcomes came among the `later` attempts, and none among the `earlier`. Fisher's exact test judges that. */
function contrast(kind: keyof typeof CONTRASTS, odd: number, later: number, earlier: number): Finding {
  const [seen, meaning, cause] = CONTRASTS[kind];
  let chance = 1;
  for (let count = 0; count < odd; count++) chance *= (later - count) / (later + earlier - count);
  const mayBeChance = chance > MOST_CHANCE;
  const text = mayBeChance ? `${seen}. Perhaps ${meaning}, but this could be chance.` : `${seen}, so ${meaning}.`;
  return { kind, text, cause, mayBeChance };
}

export function findingOf({ alone, group, parallel }: Tallies): Finding {
  const [laterPassed, laterFailed] = [group.passed + parallel.passed, group.failed + parallel.failed];
  const [passed, failed] = [alone.passed + laterPassed, alone.failed + laterFailed];
  if (passed + failed === 0)
    return { kind: "unknown", text: "No attempt gave a result for this test. The logs say why." };
  if (failed === 0)
    return { kind: "not_reproduced", text: "It never failed here. The failure may be rare, or need something in CI." };
  if (passed === 0)
    return { kind: "broken", text: "It failed every time. Here it is broken, not flaky: set-up may lack something." };
  if (alone.failed > 0 && alone.passed > 0)
    return {
      kind: "by_itself",
      text: "It both passed and failed with no other test running, so it is flaky by itself.",
    };
  if (alone.failed > 0) return contrast("needs_others", laterPassed, laterPassed + laterFailed, alone.failed);
  if (alone.passed === 0)
    return { kind: "unknown", text: "It both passed and failed with its group, but gave no result alone." };
  if (group.failed > 0) return contrast("with_others", group.failed, group.passed + group.failed, alone.passed);
  return contrast("in_parallel", parallel.failed, parallel.passed + parallel.failed, alone.passed + group.passed);
}
