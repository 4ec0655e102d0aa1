import type { Outcome, TestName } from "@/lib/formats/reports/report";

/** A test's place in the code of the default branch. */
export interface CodePlace {
  file: string;
  suite: string[];
  title: string;
  line: number;
}

export interface KnownTest extends TestName {
  /** Its index in every run's columns. */
  id: number;
  repository: string;
  /** For a plan's test, the suite is its feature and the title its id. */
  origin: "code" | "plan";
  /** The test that carries on its history, after a rename or a move. */
  continuesAs: number | null;
  /** Null until the resolver has matched it. */
  place: CodePlace | null;
  /** The resolver looked for it, and found no one test. */
  isUnmatched?: boolean | null;
}

export const ABSENT = 0;
export const CODES = { passed: 1, failed: 2, skipped: 3, flaky: 4 } as const satisfies Record<Outcome, number>;
export const OUTCOMES = [null, "passed", "failed", "skipped", "flaky"] as const;

/** One run's results, by test id. Tests that came later lie past the end. */
export interface Columns {
  outcomes: Uint8Array;
  durations: Uint16Array;
}

export interface RunRecord extends Columns {
  number: number;
  repository: string;
  commit: string | null;
  branch: string;
  job: string;
  attempt: number;
  /** In milliseconds since 1970. */
  startedAt: number;
  /** Something failed outside any test, so it is not green, and may be incomplete. */
  isBroken: boolean;
}

/** Results are filed under each test's present name: one that `continuesAs` another has none. */
export interface History {
  /** By id. */
  tests: KnownTest[];
  /** Oldest first. */
  runs: RunRecord[];
}

export const outcomeIn = (run: Columns, test: number): Outcome | null => OUTCOMES[run.outcomes[test] ?? ABSENT] ?? null;

/** A retry never turns a failure into a pass. */
export const isFailure = (code: number | undefined): boolean => code === CODES.failed || code === CODES.flaky;
export const hasRun = (code: number | undefined): boolean => code === CODES.passed || isFailure(code);

/** Durations are kept on a logarithmic scale, to three digits in two bytes. Zero is unknown. */
const STEPS_PER_DOUBLING = 2400;
export const DURATION_MS = Float32Array.from({ length: 2 ** 16 }, (_, step) =>
  step === 0 ? 0 : 2 ** ((step - 1) / STEPS_PER_DOUBLING) - 1,
);

export const packDuration = (ms: number | null): number =>
  ms === null ? 0 : Math.min(2 ** 16 - 1, 1 + Math.round(Math.log2(1 + Math.max(0, ms)) * STEPS_PER_DOUBLING));

export const durationIn = (run: Columns, test: number): number | null =>
  run.durations[test] ? (DURATION_MS[run.durations[test]] ?? null) : null;

/** The id under which a test's history is filed now. */
export function currentId(tests: KnownTest[], id: number): number {
  let current = id;
  for (let hops = 0; hops < tests.length; hops++) {
    const next = tests[current]?.continuesAs ?? null;
    if (next === null) break;
    current = next;
  }
  return current;
}
