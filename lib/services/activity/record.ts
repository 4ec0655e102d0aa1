import { storableText, type Transaction, toJson } from "@/lib/adapters/database/client";
import type { WorkspaceContext } from "../context";

export interface ActivityEntry {
  /** As `area.what_happened`. */
  action: string;
  summary: string;
  proposalNumber?: number;
  detail?: unknown;
  /** For a step that may be repeated: later entries with the same key are dropped. */
  onceKey?: string;
}

/** Pass the mutation's own transaction, so that the change and its record land together. */
export async function recordActivity(
  tx: Transaction,
  ctx: WorkspaceContext,
  { summary, detail, ...entry }: ActivityEntry,
): Promise<void> {
  const row = {
    ...entry,
    workspaceId: ctx.workspace.id,
    at: ctx.now(),
    actorType: ctx.actor.type,
    actorName: ctx.actor.name,
    summary: storableText(summary),
    detail: detail === undefined ? undefined : toJson(detail),
  };
  await tx.activity.createMany({ data: [row], skipDuplicates: true });
}
