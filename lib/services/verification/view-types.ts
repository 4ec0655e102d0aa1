import type { CycleState, Phase, Verdict } from "@/lib/engines/verification/model";

export const VERIFICATION_SOURCES = ["branch", "pull_request", "proposal"] as const;
export type VerificationSource = (typeof VERIFICATION_SOURCES)[number];

export const VERIFICATION_STATUSES = [
  "queued",
  "running",
  "needs_approval",
  "waiting",
  "done",
  "failed",
  "cancelled",
] as const;
/** `failed` is a fault that stopped Winnow, and has no verdict. A change that fails is `done`. */
export type VerificationStatus = (typeof VERIFICATION_STATUSES)[number];

export const FIXERS = ["agent", "person", "nobody"] as const;
export type Fixer = (typeof FIXERS)[number];

/** Of the latest result of each scenario. */
export interface VerificationCounts {
  scenarios: number;
  passed: number;
  failed: number;
  fixes: number;
}

export interface VerificationRow {
  number: number;
  title: string;
  repository: string;
  source: VerificationSource;
  /** What is verified, as it was at the start. */
  branch: string;
  head: string;
  base: string | null;
  pullRequest: { number: number; url: string } | null;
  proposalNumber: number | null;
  status: VerificationStatus;
  phase: Phase | null;
  /** One line on what is happening now. */
  progress: string | null;
  waitingFor: CycleState["waitingFor"];
  error: string | null;
  verdict: Verdict | null;
  counts: VerificationCounts | null;
  createdBy: string;
  createdAt: Date;
  updatedAt: Date;
}

export interface VerificationView extends VerificationRow {
  /** The Markdown, as it was given. */
  request: string;
  fixer: Fixer;
  /** Where fixes go. It is pushed only once a fix is wanted. */
  cycleBranch: string;
  approvedBy: string | null;
  postedAt: Date | null;
  /** Null until the cycle has begun. */
  state: CycleState | null;
}

/** For the form that starts one. */
export interface VerificationChoice {
  repository: string;
  defaultBranch: string;
  /** As last fetched, the newest first, without Winnow's own for verifications. */
  branches: string[];
  /** Delivered proposals whose pull request is in this repository. */
  proposals: { number: number; title: string }[];
  /** Why its commands cannot run. */
  block: string | null;
  /** The build, test and lint commands that its last verification discovered. */
  checks: string[];
  /** The agent commands that would do each job. */
  agents: { diagnose: string | null; fix: string | null; probe: string | null };
}

/** What the form can fill in for a reviewer. */
export interface RequestSuggestion {
  changedFiles: string[];
  summary: string;
  /** A line for `sh` that probably starts the application. */
  start: string | null;
  /** A request that is among the changed files. */
  request: { path: string; text: string } | null;
}

/** What to verify: a branch's name, a pull request's number or URL, or a delivered proposal's number. */
export interface SubjectInput {
  repository?: string;
  source: VerificationSource;
  subject: string;
}

export interface VerificationInput extends SubjectInput {
  request: string;
  /** Left out, agent commands if there are any for it, and else a person. */
  fixer?: Fixer;
  /** Asks an agent command for more probes. */
  wantsProbes?: boolean;
}
