import type { Activity, Transaction } from "@/lib/adapters/database/client";
import { settingsOf } from "../config/layers";
import type { WorkspaceContext } from "../context";

export const TOPICS = ["events", "decisions", "digest"] as const;
export type Topic = (typeof TOPICS)[number];

export const DECISION_TYPE = "proposal.needs_decision";
/** Each is the action of an activity entry, and the type of its notification. */
export const VERIFICATION_TYPES = ["verification.needs_approval", "verification.waiting"];

type Entry = Pick<Activity, "id" | "action" | "summary" | "proposalNumber">;

/** Asked inside the entry's transaction, so the proposal is as it was then. */
async function needsDecision(tx: Transaction, ctx: WorkspaceContext, entry: Entry): Promise<boolean> {
  if (entry.proposalNumber === null) return false;
  const proposal = { workspaceId: ctx.workspace.id, number: entry.proposalNumber };
  switch (entry.action) {
    case "review.drafted":
    case "delivery.failed":
    case "harness.asked":
    case "dispatch.asked":
      return true;
    case "review.base_moved":
      return (await tx.proposal.count({ where: { ...proposal, state: { in: ["applying", "stale"] } } })) > 0;
    case "review.approved": {
      if (!settingsOf(ctx.workspace).require_second_approver) return false;
      const { id, revision } = await tx.proposal.findFirstOrThrow({
        where: proposal,
        select: { id: true, revision: true },
      });
      return (await tx.approval.count({ where: { proposalId: id, revision } })) === 1;
    }
    default:
      return false;
  }
}

/** Queues an activity entry for each endpoint that wants it. In the entry's own transaction, so none is lost or doubled. */
export async function queueNotifications(tx: Transaction, ctx: WorkspaceContext, entry: Entry): Promise<void> {
  const isEvent = entry.action.startsWith("event.");
  const isSentAsItIs = isEvent || VERIFICATION_TYPES.includes(entry.action);
  if (!isSentAsItIs && !(await needsDecision(tx, ctx, entry))) return;
  const topic: Topic = isEvent ? "events" : "decisions";
  // Locked, so that removing an endpoint at this moment cannot fail the change that is being recorded.
  const endpoints = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Endpoint"
    WHERE "workspaceId" = ${ctx.workspace.id} AND NOT "isPaused" AND ${topic} = ANY(topics) FOR KEY SHARE`;
  await tx.notification.createMany({
    data: endpoints.map(({ id }) => ({
      endpointId: id,
      activityId: entry.id,
      type: isSentAsItIs ? entry.action : DECISION_TYPE,
      summary: isSentAsItIs ? entry.summary : `Proposal #${entry.proposalNumber}: ${entry.summary}`,
      runAfter: ctx.now(),
      createdAt: ctx.now(),
    })),
  });
}
