import { type Dispatch, fromJson, type Repository, type Transaction } from "@/lib/adapters/database/client";
import type { FileWrite } from "@/lib/adapters/git/commit";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import type { Forecast } from "@/lib/engines/dispatch/forecast";
import type { Progress, Standing } from "@/lib/engines/dispatch/model";
import type { BandTable } from "@/lib/engines/task-plans/model";
import type { TaskWork } from "@/lib/formats/agents/packet";
import type { WorkspaceContext } from "../context";
import { found } from "../errors";
import { asNumber } from "../fields";
import type { Lesson } from "./gotchas";
import type { DispatchStatus, DispatchView } from "./view-types";

/** What was settled at the start. */
export interface Terms {
  number: number;
  repository: string;
  base: string;
  branch: string;
  table: BandTable;
  forecast: Forecast;
  plan: TaskWork["plan"];
  briefs: (Pick<TaskWork, "task" | "tests"> & { id: string })[];
}

/** Content is in base64. */
export type DraftFile = Omit<FileWrite, "content"> & { content: string | null };

/** The active task's work, until it is a commit. */
export interface Draft {
  files: DraftFile[];
  summary: string;
  /** What the last repair would teach, should it turn the tests green. */
  lesson: Lesson | null;
  /** Stands for the new tests as they were when they were seen to fail. */
  seenRed: string | null;
}

export const NO_DRAFT: Draft = { files: [], summary: "", lesson: null, seenRed: null };

export interface Checkpoint {
  progress: Progress;
  /** The commit that the next task starts from. */
  head: string;
  draft: Draft;
  pullRequest: DispatchView["pullRequest"];
  interruptions: number;
}

/** A dispatch in the hands of a worker. A step may change the checkpoint's head and draft, which are saved with its event. */
export interface Job {
  ctx: WorkspaceContext;
  terms: Terms;
  checkpoint: Checkpoint;
  repository: Repository;
  head: CommitRef;
  signal: AbortSignal;
  /** Throws if the dispatch was cancelled, or has passed to another worker. */
  report(progress: string): Promise<void>;
}

export interface TaskJob extends Job {
  unit: Standing;
  brief: Terms["briefs"][number];
}

export const termsOf = ({ terms }: Dispatch): Terms => fromJson(terms);
export const checkpointOf = ({ state }: Dispatch): Checkpoint => fromJson(state);
export const statusOf = ({ question }: Progress): DispatchStatus => (question ? "blocked" : "queued");

export const ofProposal = (
  { workspace }: WorkspaceContext,
  number: string | number,
): { proposal: { workspaceId: string; number: number } } => ({
  proposal: { workspaceId: workspace.id, number: asNumber(number) },
});

export async function requireDispatch(
  tx: Transaction,
  ctx: WorkspaceContext,
  number: string | number,
): Promise<Dispatch> {
  return found(await tx.dispatch.findFirst({ where: ofProposal(ctx, number) }), "That dispatch");
}
