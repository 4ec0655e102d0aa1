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
  cause: Cause | null;
}

/** From this share of failures on, clean attempts in the phase before would be a surprise if the phase made no difference. */
const TELLING_RATE = 0.4;

export function findingOf({ alone, group, parallel }: Tallies): Finding {
  const finding = (kind: Finding["kind"], text: string, cause: Cause | null = null): Finding => ({ kind, text, cause });
  const [passed, failed] = [
    alone.passed + group.passed + parallel.passed,
    alone.failed + group.failed + parallel.failed,
  ];
  const inCompany = (kind: Finding["kind"], tally: Tally, seen: string, meaning: string, cause: Cause): Finding =>
    failureRate(tally) >= TELLING_RATE
      ? finding(kind, `${seen}, so ${meaning}.`, cause)
      : finding(kind, `${seen}. Perhaps ${meaning}, but so few failures could be chance.`);

  if (passed + failed === 0) return finding("unknown", "No attempt gave a result for this test. Their logs say why.");
  if (failed === 0)
    return finding(
      "not_reproduced",
      "It never failed here. The failure may be rare, or need something that only CI has.",
    );
  if (passed === 0)
    return finding("broken", "It failed every time. Here it is broken, not flaky: the set-up may lack something.");
  if (alone.failed > 0 && alone.passed > 0)
    return finding("by_itself", "It both passed and failed with no other test running, so it is flaky by itself.");
  if (alone.failed > 0)
    return finding(
      "needs_others",
      "It always failed alone but passed with its group, so it may need another test to run first.",
      "order-dep",
    );
  if (alone.passed === 0)
    return finding("unknown", "It both passed and failed with its group, but gave no result alone to compare with.");
  if (group.failed > 0)
    return inCompany(
      "with_others",
      group,
      "It passed alone but failed with its group",
      "another test leaves something that breaks it",
      "order-dep",
    );
  return inCompany(
    "in_parallel",
    parallel,
    "It failed only in parallel",
    "it shares something with other work or cannot bear load",
    "concurrency",
  );
}
