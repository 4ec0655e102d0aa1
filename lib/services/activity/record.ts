import { storableText, type Transaction, toJson } from "@/lib/adapters/database/client";
import type { WorkspaceContext } from "../context";
import { queueNotifications } from "../notifications/outbox";

export interface ActivityEntry {
  /** As `area.what_happened`. */
  action: string;
  summary: string;
  proposalNumber?: number;
  /** Shows the entry on the page of this test in the results. */
  test?: number;
  detail?: unknown;
  /** For a step that may be repeated: later entries with the same key are dropped. */
  onceKey?: string;
}

/** Pass the mutation's own transaction, so that the change and its record land together. */
export async function recordActivity(tx: Transaction, ctx: WorkspaceContext, entry: ActivityEntry): Promise<void> {
  // Even an entry that records no change of its own must land together with its notifications.
  if (tx === ctx.db) return ctx.db.$transaction((own) => recordActivity(own, ctx, entry));
  const { summary, detail } = entry;
  const row = {
    ...entry,
    workspaceId: ctx.workspace.id,
    at: ctx.now(),
    actorType: ctx.actor.type,
    actorName: ctx.actor.name,
    summary: storableText(summary),
    detail: detail === undefined ? undefined : toJson(detail),
  };
  const [recorded] = await tx.activity.createManyAndReturn({
    data: [row],
    skipDuplicates: true,
    omit: { detail: true },
  });
  if (recorded) await queueNotifications(tx, ctx, recorded);
}
