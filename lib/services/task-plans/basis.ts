import { fromJson, type Proposal } from "@/lib/adapters/database/client";
import { fingerprint } from "@/lib/engines/fingerprint";
import type { Survey } from "@/lib/engines/task-plans/gates/survey";
import type { Miss } from "@/lib/engines/task-plans/model";
import { applyChanges, type LineChange } from "@/lib/formats/line-changes";
import type { DecodedText } from "@/lib/formats/text";
import type { Ruling, Staleness } from "./view";

export const KIND = "task_plan";

export interface PlanRequest {
  path: string;
  /** As it was submitted. Its later versions are in the basis. */
  document: PlanDocument;
}

/** A step in the text's history. */
export interface Amendment {
  /** Of the proposal. Null for a change that came from the repository. */
  revision: number | null;
  by: string;
  summary: string;
  changes: LineChange[];
}

/** What people have made of the plan. It is carried from each commit to the next, and changes only under `proposalLock`. */
export interface PlanDocument {
  original: string;
  history: Amendment[];
  /** The repository's copy that the text has taken account of. */
  forkedFrom: string | null;
  /** An uploaded one. */
  spec: { path: string; text: string } | null;
  bounces: number;
  rulings: (Ruling & { revision: number; misses: string[] })[];
}

export interface PlanBasis {
  /** New with each examination, so that what is worked out from it can be kept. */
  id: string;
  head: string;
  document: PlanDocument;
  /** The repository's copy at `head`. */
  file: DecodedText | null;
  /** Why the plan cannot be committed at its path. */
  obstacle: string | null;
  /** Of that path. */
  owners: string[];
  survey: Survey;
  /** `ownMisses` are those that the plan already had at its `plan_head`. */
  drift: (Pick<Staleness, "planHead" | "changedFiles"> & { ownMisses: string[] }) | null;
}

export type PlanEvidence =
  { type: "plan" } | { type: "task"; id: string; digest: string } | { type: "question"; index: number; digest: string };

export const requestOf = ({ request }: Proposal): PlanRequest => fromJson(request);
export const basisOf = ({ basis }: Proposal): PlanBasis => fromJson(basis);

export const versionOf = ({ history }: PlanDocument): number => history.length;

export const textOf = ({ original, history }: PlanDocument, version = history.length): string =>
  applyChanges(original, ...history.slice(0, version).map(({ changes }) => changes));

/** Without its line and its hint, which change with what is around it. */
export const keyOf = ({ gate, task, file, message, hint = "" }: Miss): string =>
  fingerprint(gate, task, file, message.slice(0, message.length - hint.length));
