import type { Scenario, VerificationRequest } from "@/lib/formats/verification/model";
import type { Check } from "../audit/runs";

export const PHASES = [
  "PRE-FLIGHT",
  "PLAN",
  "BASELINE",
  "ADVERSARIAL E2E",
  "CHECK",
  "DIAGNOSIS",
  "FIX",
  "RE-VERIFY",
  "ROLLBACK",
  "EXIT",
  "CLEANUP",
] as const;
export type Phase = (typeof PHASES)[number];

export type Verdict = "APPROVE" | "COMMENT" | "REQUEST_CHANGES";

/** A round is 0 before any fix, and then the number of fixes dispatched. */
export interface PhaseRecord {
  phase: Phase;
  round: number;
  status: "running" | "passed" | "failed" | "skipped";
  summary: string;
  startedAt: string;
  endedAt: string | null;
}

export interface EvidenceFile {
  /** Relative to the cycle's output folder. */
  path: string;
  /** A scenario's id, or a check's name. */
  of: string;
  round: number;
  mediaType: string;
  bytes: number;
}

export interface Issue {
  severity: "CRITICAL" | "LOW";
  /** From 0 to 100. */
  confidence: number;
  message: string;
  scenario: string | null;
  /** A file and line where one is known, and else the request or command. */
  location: string;
}

export interface ScenarioResult {
  scenario: Scenario;
  round: number;
  /** `noted` has only LOW issues; `skipped` could not be tried, and `actual` says why. */
  status: "passed" | "noted" | "failed" | "skipped" | "unjudged";
  /** One line on what happened. */
  actual: string;
  issues: Issue[];
  evidence: EvidenceFile[];
}

export interface BaselineResult {
  name: string;
  command: string;
  round: number;
  hasPassed: boolean;
  summary: string;
  evidence: EvidenceFile[];
}

export interface Impact {
  affected: { file: string; why: string }[];
  /** Affected files that no test reaches. */
  uncovered: string[];
  /** Nothing that runs has changed its behaviour, so the change needs no scenario. */
  isInert: boolean;
  /** Why it is or is not inert, as a sentence. */
  reason?: string;
  /** It is inert only by the request's word and the existing tests, so some check must run. */
  restsOnTests?: boolean;
}

export interface Diagnosis {
  scenario: string;
  file: string;
  symbol: string | null;
  line: number | null;
  cause: string;
}

export interface Fix {
  round: number;
  diagnosis: Diagnosis | null;
  by: string;
  /** HEAD when it was dispatched. */
  from: string;
  commits: string[];
  outcome: "pending" | "kept" | "reverted" | "refused" | "empty";
  reason: string | null;
}

export type ExitReason =
  | "goal-met"
  | "cycles-used-up"
  | "same-failure"
  | "safety-refusal"
  | "pre-flight"
  | "baseline"
  | "caller-scenario"
  | "not-ready"
  | "no-scenarios"
  | "no-diagnosis"
  | "no-fixer"
  | "cancelled";

/** Plain data: all that is needed to go on, and to write the report. */
export interface CycleState {
  version: 1;
  request: VerificationRequest;
  base: string | null;
  startHead: string;
  head: string;
  branch: string;
  /** With a digest of each one's contents. */
  dirtyFiles: Record<string, string>;
  changedFiles: string[];
  phase: Phase;
  round: number;
  phases: PhaseRecord[];
  impact: Impact | null;
  /** The caller's, then the derived and added ones, in the order of running. */
  scenarios: Scenario[];
  /** Of every round. */
  baseline: BaselineResult[];
  results: ScenarioResult[];
  fixes: Fix[];
  /** The commands that were discovered before any fix, which no fix can change. Absent until BASELINE. */
  checks?: Check[];
  /** The logs of the application and of agent commands. */
  otherEvidence?: EvidenceFile[];
  /** Those that belong to no scenario. */
  issues: Issue[];
  waitingFor: "fix" | "judgement" | null;
  exit: { reason: ExitReason; message: string } | null;
}
