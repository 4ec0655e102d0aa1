import type { GateResult, Miss, Schedule, Score } from "@/lib/engines/task-plans/model";
import type { Settings } from "@/lib/formats/config";
import type { OpenQuestion, PlanEdit, PlanTask, TaskPlan } from "@/lib/formats/task-plan/model";

export interface ReviewedMiss extends Miss {
  /** It may have come with the commits since `plan_head`. */
  isDrift: boolean;
  /** A person chose to go on with it, so it no longer blocks approval. */
  isFlagged: boolean;
}

export interface ReviewedGate extends GateResult {
  misses: ReviewedMiss[];
}

/**
 * An item's `detail`. An item is refused while it has a miss that is not flagged, with the gate as the refusal's code.
 * Rejecting a task takes it out of the plan. Accepting a question answers it with its proposed default. A question that the
 * text answers, and the plan's own item when it has no miss, need no decision.
 */
export type PlanItemDetail = { misses: ReviewedMiss[] } & (
  | { type: "plan" }
  | { type: "question"; question: OpenQuestion }
  | {
      type: "task";
      task: PlanTask;
      dependents: string[];
      /** Null for a rejected task. */
      score: Score | null;
      agent: string | null;
      /** From 1. Null too for a task in or behind a cycle. */
      wave: number | null;
    }
);

/** A person's choice to go on in spite of misses. */
export interface Ruling {
  about: "bounce" | "staleness";
  by: string;
  at: string;
  reason: string;
}

export interface Staleness {
  planHead: string;
  head: string;
  /** How many files differ between the two. Null when the repository has no such commit. */
  changedFiles: number | null;
  /** Whether a miss with `isDrift` waits for the choice between redoing the plan and going on. */
  needsChoice: boolean;
}

/**
 * `bounced`: mend it, or submit it again. `needs_decision`: it bounced again, so a person mends it, overrules the gates or
 * declines it. `stale`: only misses that came with later commits are open. `flagged`: a person went on with every miss.
 */
export type Standing = "passed" | "bounced" | "needs_decision" | "stale" | "flagged";

/** The review's `overview`, which is null until the plan is drafted. Lines and paths are those of `text`. */
export interface TaskPlanOverview {
  repository: string;
  /** Where it is committed. */
  path: string;
  /** With its amendments. Rejected tasks leave it only in the commit. */
  text: string;
  /** Of the text. A command names the one that was on screen. */
  version: number;
  /** Without rejected tasks, and with accepted defaults as answers. */
  plan: TaskPlan;
  gates: ReviewedGate[];
  schedule: Schedule;
  standing: Standing;
  bounces: number;
  rulings: Ruling[];
  staleness: Staleness | null;
  /** The repository's copy changed in a way that cannot be merged with this one. Submitting a whole text settles that. */
  isOvertaken: boolean;
  amendments: { by: string; summary: string }[];
  /** Each task's item, by the task's id. */
  fingerprints: Record<string, string>;
  settings: Settings;
}

/** A change to the plan's text. */
export type PlanAmendment =
  /** Such as one of a miss's `mends`. */
  | { type: "edit"; edits: PlanEdit[]; label?: string }
  | { type: "descope"; requirement: string; reason: string }
  /** `question` is its index. */
  | { type: "answer"; question: number; answer: string }
  /** A null score takes the override away. */
  | { type: "score"; task: string; score: number | null; reason: string }
  /** The whole text or the same again, perhaps with a new spec. Unlike the others, this counts as a bounce if misses remain. */
  | { type: "submit"; text?: string; spec?: UploadedFile };

/** The screen sends it as `{ type: "task_plan", command }`. The common `undo` takes an amendment back. */
export type PlanCommand = { version: number } & (
  | PlanAmendment
  /** After a second bounce: go on with the open misses. */
  | { type: "overrule"; reason: string }
  /** For a stale plan. `redo` declines the proposal, with that as the reason. */
  | { type: "staleness"; choice: "redo" | "go_on" }
);

export interface UploadedFile {
  name: string;
  text: string;
}

/** For `draftTaskPlan`. The upload form posts the same names, with files for `plan` and `spec`, to `draftTaskPlanAction`. */
export interface TaskPlanInput {
  /** May be left out where the workspace has one code repository. */
  repository?: string;
  /** Where the plan is in the repository, or where an uploaded one is to be committed. */
  path?: string;
  plan?: UploadedFile;
  /** In place of the one that the plan links. */
  spec?: UploadedFile;
}

/** What `approvedPlanOf(ctx, number)` in approved.ts gives. */
export interface ApprovedPlan {
  proposalId: string;
  number: number;
  title: string;
  revision: number;
  repository: string;
  /** The commit that the gates last ran on. */
  base: string;
  path: string;
  /** As committed. */
  text: string;
  plan: TaskPlan;
  gates: ReviewedGate[];
  schedule: Schedule;
  rulings: Ruling[];
  settings: Settings;
}
