import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { found, ServiceError } from "../errors";
import { asKey } from "../fields";
import { failureOf, previewPullRequest } from "./emission-preview";
import { settleProposal } from "./follow";
import { readMergedTests, recordMergedTests } from "./merged-tests";

/** Ends a merged pull request that can never have an event, so that it stops asking for one. */
export async function setAsideDelivery(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "review");
  const where = { id: asKey(id), workspaceId: ctx.workspace.id, state: "merged" };
  const delivery = found(
    await ctx.db.delivery.findFirst({ where, include: { proposal: true } }),
    "That merged pull request",
  );
  const { url, number, proposal } = delivery;
  const preview = await previewPullRequest(ctx, url);
  const failure = failureOf(preview);
  if (!failure) throw new ServiceError("blocked", "Every check passes, so its event can be fired.");

  const mergedTests = await readMergedTests(ctx, preview);
  await ctx.db.$transaction(async (tx) => {
    if ((await tx.delivery.updateMany({ where, data: { state: "no_event", updatedAt: ctx.now() } })).count === 0)
      return;
    const summary = `Finished pull request #${number} with no event. ${failure}`;
    await recordMergedTests(tx, ctx, delivery, mergedTests);
    if (proposal) await settleProposal(tx, ctx, proposal, summary);
    await recordActivity(tx, ctx, { action: "delivery.set_aside", summary, proposalNumber: proposal?.number });
  });
}
