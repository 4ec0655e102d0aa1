export const CATEGORIES = [
  "failure-paths",
  "boundary",
  "injection",
  "interruption",
  "misleading-success",
  "idempotency",
] as const;
export type Category = (typeof CATEGORIES)[number];

export type Priority = "H" | "M" | "L";

export interface HttpCall {
  method: string;
  /** From the root of the application that the cycle started, with any query. */
  path: string;
  headers: Record<string, string>;
  json?: unknown;
  /** Sent as it is, in place of `json`. */
  body?: string;
}

/** All that is given must hold. */
export interface Expectation {
  /** Any of these. */
  status?: number[];
  headers?: Record<string, string>;
  /** The reply holds at least these fields. */
  json?: unknown;
  /** Text that the reply contains. */
  body?: string;
  exit?: number;
  /** Text that the output contains. */
  stdout?: string;
  stderr?: string;
}

export type Action =
  | { kind: "http"; call: HttpCall }
  /** A line for `sh`. */
  | { kind: "run"; command: string }
  | { kind: "playwright"; spec: string };

export type Step = Action & {
  expect: Expectation;
  /** Names for fields of the reply's JSON, such as `{ order: "id" }`, which later steps use as `${order}`. */
  save: Record<string, string>;
};

export interface Scenario {
  id: string;
  source: "caller-provided" | "self-authored";
  /** Null for a main path. */
  category: Category | null;
  actor: string;
  preconditions: string;
  steps: Step[];
  expected: string;
  whyNeeded: string;
  priority: Priority;
  /** True when `expected` is prose that only a reviewer can judge, from the evidence. */
  needsJudging: boolean;
  /** Where the request wants its evidence. */
  evidencePath: string | null;
  /** Set on a derived probe, whose `steps` are those of the good scenario that it varies. */
  probe?: Probe;
}

export interface Probe {
  rule: string;
  /** The index of the step that is varied. */
  step: number;
  /** The reads of other scenarios and those that the Spec names, which may show what this step writes. */
  reads: Action[];
  /** The writes of earlier scenarios, for an application that has forgotten them. */
  setUp: Action[];
  /** What the request's Spec promises, which decides some findings. */
  promises: Promises;
}

export interface Promises {
  /** The Spec says that a repeat takes effect again. */
  isNotIdempotent: boolean;
  /** The Spec says that what is stored outlives a restart. */
  isDurable: boolean;
  /** The Spec says that a restart loses what is stored. */
  mayForget: boolean;
  /** The header by which the Spec says that a repeat is known. */
  keyHeader: string | null;
  /** The Spec allows a body of a megabyte at most. */
  limitsBody: boolean;
  /** The Spec says that reading needs a credential. */
  guardsReads: boolean;
  /** By the name of an input. */
  limits: Record<string, Limit[]>;
}

export type Limit = "required" | "text" | "number" | "signed" | "not-negative" | "positive" | "bounded";

export interface Application {
  /** A line for `sh`, which gets `PORT`. */
  start: string;
  /** A loopback URL with `${PORT}` in it. */
  ready: string;
  readyWithinSeconds: number;
}

/** Plain data. */
export interface VerificationRequest {
  /** The prose under Spec. */
  requirements: string;
  /** Paths or globs. Empty when the request names none. */
  expectedFiles: string[];
  mustNotDo: string[];
  /** What MUST-NOT-DO says in words and not as paths, which no machine checks. */
  proseRules?: string[];
  /** Under Required Verification. */
  commands: { command: string; evidencePath: string | null }[];
  app: Application | null;
  scenarios: Scenario[];
  changedFiles: string[];
  summary: string;
}
