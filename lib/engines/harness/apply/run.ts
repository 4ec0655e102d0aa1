import type { Progress, Question as WavesQuestion } from "../../dispatch/model";

export const STATUS_LABELS = {
  CHANGED_PASS: "Changed and validated",
  COMPLETE_NO_SAFE_CHANGE: "No safe change",
  COMPLETE_PRODUCTION_BUG_EXPOSED: "Production bug exposed",
  VALIDATION_FAILED_AFTER_REPAIR: "Validation failed",
  COMPLETE_ERROR: "Error",
  COMPLETE_BLOCKED: "Waiting for an answer",
};
export type Status = keyof typeof STATUS_LABELS;

export const MOST_REPAIRS = 3;

export const STEP_LABELS = {
  edit: "Make the edits",
  repair: "Have the agent command repair its work",
  conformance: "Compare the result with the approval",
  validation: "Run the tests",
  ci: "Take the verdict of the repository's CI",
  finish: "Hand the change over for its pull request",
};
export type RunStep = keyof typeof STEP_LABELS;

export interface Person {
  id: string;
  name: string;
}

/** An item that a fault is laid to. */
export interface Culprit {
  fingerprint: string;
  title: string;
  author: "winnow" | "reviewer" | "agent";
  agent?: string;
}

export interface Fault {
  cause:
    | "conformance mismatch"
    | "test refactor regression"
    | "production bug exposed"
    | "pre-existing failure"
    | "unknown";
  summary: string;
  details: string[];
  culprits: Culprit[];
  isRetryPlausible: boolean;
}

export type Question =
  | { kind: "command"; line: string; reason: string }
  | { kind: "repair" | "authority"; fault: Fault }
  | { kind: "second_approval" }
  | { kind: "waves"; question: WavesQuestion }
  /** Something that a person must see to, after which the step is tried again. */
  | { kind: "obstacle"; text: string };

/** Those of a dispatch's choices that a run can offer. */
export type WavesChoice = "exceed" | "resume" | "review" | "waive" | "accept" | "retry";

export type Answer =
  | { choice: WavesChoice }
  | { choice: "confirm"; line: string }
  | { choice: "edit"; sources: Record<string, string> }
  | { choice: "fix_by_agent"; file: string; agent: string }
  | { choice: "fix_by_hand"; file: string; source: string }
  | { choice: "use_ci" | "drop" | "blame_code" | "blame_test" | "refuse" | "approve" | "reject" };

export interface Run {
  /** What comes next, once any question is answered. */
  step: RunStep;
  question: Question | null;
  /** Counts questions, so that an answer can name its own. */
  asked: number;
  ending: { status: Exclude<Status, "COMPLETE_BLOCKED">; reason: string } | null;
  /** Set while agent commands make the edits. */
  waves?: Progress | null;
  /** What each attempt was. */
  repairs: string[];
  hasRetried: boolean;
  fault: Fault | null;
  /** The bug that was found, until the tests pass or a reviewer puts it down to the test. */
  bug: Fault | null;
  /** The agent command for the repair step. */
  fixer: string | null;
  dropped: { fingerprint: string; reason: string }[];
  /** A reviewer's repairs: tests by fingerprint, and production files by path. */
  sources: Record<string, string>;
  fixes: Record<string, string>;
  grants: { file: string; agent: string | null; by: string }[];
  confirmed: { line: string; by: string }[];
  /** Who has edited since the last approval, and so needs another: an agent command's name, or a person's id. */
  unapproved: string[];
  secondApprovers: string[];
  /** Why the suite does not run on the server. */
  offServer: string | null;
  isChanged: boolean;
  rules: { mayFixProduction: boolean; needsTwoPeople: boolean };
}

/** After a new approval or a retry, only what has been used up carries over. */
export function startRun(rules: Run["rules"], earlier?: Run): Run {
  return {
    ...{ step: "edit", question: null, ending: null, fault: null, bug: null, fixer: null, offServer: null },
    ...{ dropped: [], sources: {}, fixes: {}, grants: [], confirmed: [] },
    ...{ unapproved: [], secondApprovers: [], isChanged: false, rules },
    asked: earlier?.asked ?? 0,
    repairs: earlier?.repairs ?? [],
    hasRetried: earlier?.hasRetried ?? false,
  };
}

/** Null while it is under way. */
export const statusOf = ({ ending, question }: Run): Status | null =>
  ending?.status ?? (question ? "COMPLETE_BLOCKED" : null);
