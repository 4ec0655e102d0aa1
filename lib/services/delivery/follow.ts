import type { Delivery, Proposal, Repository, Transaction } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import { canMove, stateAfterDelivery } from "@/lib/engines/review/proposal";
import { shortCommit } from "@/lib/formats/ids";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import { withdrawProposal } from "../proposals/decline";
import { layerCount } from "../proposals/layers";
import { moveProposal, stateOf } from "../proposals/store";
import { requestScan } from "../scan/request-scan";
import { createOperation, LIVE_STATUSES } from "./operation";

/** Moves a proposal to where its pull requests have brought it. Returns the operation that withdraws it, if they were all closed. */
export async function settleProposal(
  tx: Transaction,
  ctx: WorkspaceContext,
  { id }: Proposal,
  reason: string | null = null,
): Promise<string | null> {
  // Locks the row first, so that of two layers that end together the later one sees both.
  const proposal = await tx.proposal.update({ where: { id }, data: { updatedAt: ctx.now() } });
  const deliveries = await tx.delivery.findMany({ where: { proposalId: id }, select: { state: true } });
  // A stack that is only partly open is still its delivery's to finish, or a reviewer's to decline.
  if (deliveries.length < layerCount(proposal)) return null;
  const state = stateAfterDelivery(deliveries.map((delivery) => delivery.state));
  if (!canMove(stateOf(proposal), state)) return null;
  if (state === "declined") return withdrawProposal(tx, ctx, proposal, reason ?? "Closed without being merged");
  await moveProposal(tx, proposal, state, reason);
  return null;
}

/** Records that a pull request has merged, once, and starts following it if Winnow had never seen it. */
export async function noteMerge(
  ctx: WorkspaceContext,
  repository: Repository,
  { url, number, title, branch, mergeCommit }: PullRequest,
  { firesEvent = false } = {},
): Promise<Delivery> {
  const key = { workspaceId: ctx.workspace.id, url };
  const { delivery, isNews, emission } = await ctx.db.$transaction(async (tx) => {
    const times = { createdAt: ctx.now(), updatedAt: ctx.now() };
    await tx.delivery.createMany({
      data: [{ ...key, ...times, repository: repository.name, number, title, branch, state: "open" }],
      skipDuplicates: true,
    });
    const data = { state: "merged", mergeCommit, updatedAt: ctx.now() };
    const { count } = await tx.delivery.updateMany({ where: { ...key, state: { in: ["open", "closed"] } }, data });
    const row = await tx.delivery.findUniqueOrThrow({ where: { workspaceId_url: key }, include: { proposal: true } });
    if (count > 0) {
      if (row.proposal) await settleProposal(tx, ctx, row.proposal);
      const summary = `${ctx.actor.type === "user" ? "Merged" : "Saw the merge of"} pull request #${number} (${shortCommit(mergeCommit ?? "")})`;
      await recordActivity(tx, ctx, { action: "delivery.merged", summary, proposalNumber: row.proposal?.number });
    }
    // In this transaction, since nothing looks at a merged pull request again after a crash.
    const emission = firesEvent ? await ensureEmission(tx, ctx, row.id) : null;
    return { delivery: row, isNews: count > 0, emission };
  });
  if (isNews) await requestScan(ctx, "push");
  if (emission?.operationId) await ctx.jobs.send("operation", emission.operationId);
  return delivery;
}

/** A pull request closed unmerged ends its proposal, which returns its items to the queue. */
export async function noteClose(ctx: WorkspaceContext, { url, number }: PullRequest): Promise<void> {
  const operationId = await ctx.db.$transaction(async (tx) => {
    const where = { workspaceId: ctx.workspace.id, url, state: "open" };
    const [closed] = await tx.delivery.updateManyAndReturn({
      where,
      data: { state: "closed", objection: null, updatedAt: ctx.now() },
      include: { proposal: true },
    });
    return closed?.proposal
      ? settleProposal(tx, ctx, closed.proposal, `Pull request #${number} was closed without being merged`)
      : null;
  });
  if (operationId) await ctx.jobs.send("operation", operationId);
}

/** Its proposal has ended, but the pull request can be merged again, and so is watched again. */
export async function noteReopening(ctx: WorkspaceContext, { url }: PullRequest): Promise<void> {
  const where = { workspaceId: ctx.workspace.id, url, state: "closed" };
  await ctx.db.delivery.updateMany({ where, data: { state: "open", checkedCommit: null, updatedAt: ctx.now() } });
}

interface QueuedEmission {
  operationId: string | null;
  isNew: boolean;
}

/** However many callers ask at once, a delivery has one live emission. There is none once it is emitted. */
async function ensureEmission(tx: Transaction, ctx: WorkspaceContext, deliveryId: string): Promise<QueuedEmission> {
  const { state, number, proposal } = await tx.delivery.update({
    where: { id: deliveryId },
    data: { updatedAt: ctx.now() },
    include: { proposal: true },
  });
  if (state === "emitted") return { operationId: null, isNew: false };
  const [live] = await tx.operation.updateManyAndReturn({
    where: { deliveryId, status: { in: LIVE_STATUSES } },
    data: { runAfter: ctx.now() },
  });
  if (live) return { operationId: live.id, isNew: live.error !== null };
  await recordActivity(tx, ctx, {
    action: "delivery.event_fired",
    summary: `Fired the event for pull request #${number}`,
    proposalNumber: proposal?.number,
  });
  return { operationId: await createOperation(tx, ctx, { type: "emit", deliveryId }), isNew: true };
}

export const queueEmission = (ctx: WorkspaceContext, deliveryId: string): Promise<QueuedEmission> =>
  ctx.db.$transaction((tx) => ensureEmission(tx, ctx, deliveryId));
