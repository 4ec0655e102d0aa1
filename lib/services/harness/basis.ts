import { fromJson, type Proposal } from "@/lib/adapters/database/client";
import type { Action, Plan, PlanItem } from "@/lib/engines/harness/plan";
import type { Proof } from "@/lib/engines/proof/kills";
import type { SoleCatch } from "@/lib/engines/removal/evidence";
import type { CodeBasis } from "../removal/in-code";

/** Its answer is other targets, an acknowledgement of the files, or words. */
export type DraftQuestion = { text: string } & (
  | { about: "targets" }
  | { about: "uncommitted"; files: string[] }
  | { about: "review" }
);

export interface HarnessRequest {
  /** Files, folders or globs. */
  targets: string[];
  /** The fingerprints of the candidates that it was made from. The targets' other findings are only suggested. */
  selection: string[] | null;
  goal: string;
  /** What else the plan may edit. Each such file still needs the reviewer's approval by name. */
  scope: { production: string[]; sharedHelpers: string[] };
  testCommand: string;
  /** The admin who asked to skip the review. */
  autoApprovedBy: string | null;
  autoApproverId?: string;
  /** Uncommitted changes to the targets, which the plan does not see. */
  acknowledged: { by: string; files: string[] } | null;
  /** The agent command that does the reviews, in place of Winnow's own rules alone. */
  reviewAgent: string | null;
  /** What drafting waits to be told. */
  question?: DraftQuestion | null;
  /** To the questions that drafting asked. */
  answers: { question: string; answer: string; by: string }[];
}

export interface SmallestSet {
  /** How few tests keep every kill. */
  byKills: number;
  /** How few also pass every refusal, and the items that choosing those would delete. */
  size: number;
  deletions: string[];
  isOptimal: boolean;
  /** How many tests fewer the smallest may have, where it is not proven. */
  gap: number;
  /** Of the problem that was solved. */
  digest: string;
}

export interface HarnessBasis extends CodeBasis, Omit<Plan, "items" | "question"> {
  /** Null while the plan is unproven. */
  proof: Proof | null;
  smallestSet: SmallestSet | null;
  catches: SoleCatch[];
  /** The target files that hold tests. */
  paths: string[];
}

/** What a reviewer may change about an item. */
export interface HarnessAmendment {
  action?: Action;
  /** For a rewrite or an addition: the test as the reviewer wrote it, or else the agent command that will. */
  source?: string;
  agent?: string;
  instructions?: string;
  /** Files besides the item's own that the reviewer approves by name. */
  files?: { path: string }[];
  /** For a consolidation: the table's title, and the `placeKey` of each member that stays by itself. */
  title?: string;
  leftOut?: string[];
}

/** An accepted item that no refusal holds back, with its amendment applied. */
export interface ApprovedItem extends PlanItem, Pick<HarnessAmendment, "source" | "agent" | "instructions" | "title"> {}

export const requestOf = ({ request }: Pick<Proposal, "request">): HarnessRequest => fromJson(request);
export const basisOf = ({ basis }: Pick<Proposal, "basis">): HarnessBasis | null => fromJson(basis);
