/** One piece of work for an agent command: a task, or a harness plan's items in one file. */
export interface Unit {
  id: string;
  title: string;
  /** Paths or globs. */
  files: string[];
  dependsOn: string[];
  score: number;
  /** It keeps its security review, however far its score was overridden. */
  hasRisk?: boolean;
  agent: string;
  /** What its tests must show: a pass after the work, and for `red-green` a failure without it. */
  proof: "red-green" | "green" | "none";
}

export interface Rules {
  /** Zero is off, here and for `pauseEvery`. */
  budget: number;
  pauseEvery: number;
  mostTries: number;
  securityReview: "off" | "ask" | "on";
  /** Whether the rest is of any use without one of the units. */
  canSkip: boolean;
}

export const PHASE_LABELS = {
  work: "Do the work",
  red: "See the new tests fail without it",
  green: "See the tests pass with it",
  security: "Review its security",
  commit: "Keep it",
};
export type Phase = keyof typeof PHASE_LABELS;

export const CAUSE_LABELS = {
  agent: "The agent command failed",
  no_change: "Nothing was changed",
  unusable_file: "A file cannot be committed",
  no_test: "The test is missing",
  passed_before: "The test passes without the work",
  still_red: "The test fails with the work",
  security: "The security review objected",
  conflict: "The branch has moved",
};

/** Why an attempt did not do. The next one is told. */
export interface Setback {
  cause: keyof typeof CAUSE_LABELS;
  message: string;
  /** Of a `CommandRun`. */
  logId: string | null;
}

export interface FileCheck {
  touched: string[];
  /** Touched, and not declared. */
  stray: string[];
  /** Declared entries that nothing touched. */
  unused: string[];
}

export interface Finding {
  severity: "blocking" | "note";
  text: string;
  quote: { file: string; line: number; text: string } | null;
  /** Its quotation is on that line of the change. */
  isVerified: boolean;
}

export interface Standing extends Unit {
  status: "waiting" | "active" | "done" | "skipped";
  phase: Phase;
  /** Since it began, or since a person last had it retried. */
  tries: number;
  setback: Setback | null;
  check: FileCheck | null;
  /** Stray files that a person chose to keep. */
  kept: string[];
  /** A person's answer, where the setting is `ask`. */
  wantsReview: boolean | null;
  /** Null until a security review has run. */
  findings: Finding[] | null;
  commit: string | null;
}

export type Question =
  | { kind: "budget"; forecast: number; budget: number }
  | { kind: "batch"; wavesDone: number; waves: number }
  | { kind: "stray"; unit: string; files: string[] }
  | { kind: "security"; unit: string; score: number }
  | { kind: "findings"; unit: string; findings: Finding[] }
  | { kind: "failed"; unit: string; setback: Setback }
  | { kind: "command"; line: string; reason: string }
  /** Something that a person must see to, after which the step is taken again. */
  | { kind: "obstacle"; text: string };

export const CHOICE_LABELS = {
  exceed: "Go over the budget",
  resume: "Continue",
  keep: "Keep these files",
  discard: "Discard these files",
  review: "Run the security review",
  waive: "Go on without it",
  accept: "Accept the risk",
  retry: "Try again",
  skip: "Skip the task",
  allow: "Run this command",
};
export type Choice = keyof typeof CHOICE_LABELS;

/** The checkpoint. Plain JSON. */
export interface Progress {
  rules: Rules;
  units: Standing[];
  waves: string[][];
  /** Counted from zero. */
  wave: number;
  question: Question | null;
  /** Counts questions, so that an answer can name its own. */
  asked: number;
  /** Packets handed out so far. */
  dispatched: number;
  /** Test commands that a person has allowed. */
  allowed: string[];
}

/** What a phase came to. */
export type DispatchEvent =
  | { type: "worked"; check: FileCheck }
  | { type: "red" | "green" }
  /** `missed` uses up a try, and `failed` goes straight to a person. */
  | { type: "missed" | "failed"; setback: Setback }
  | { type: "reviewed"; findings: Finding[] }
  | { type: "committed"; commit: string | null }
  | { type: "asked"; question: Question };
