import { type Delivery, type Repository, storableText } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import { escapeMarkdown } from "@/lib/formats/markdown-text";
import { recordActivity } from "../activity/record";
import { systemContext, type WorkspaceContext } from "../context";
import { kindOf } from "../proposals/kinds";
import { layersOfProposal } from "../proposals/layers";
import { WITH_ITEMS } from "../proposals/store";
import type { FetchedSources } from "../scan/fetch-sources";
import { forgeOf, mirrorOf } from "../workspaces/repositories";

const ALL_CLEAR = "No refusal applies to this change.";

async function closedLayersBelow(ctx: WorkspaceContext, { proposalId, layer }: Delivery): Promise<string[]> {
  const closed = await ctx.db.delivery.findMany({ where: { proposalId, layer: { lt: layer }, state: "closed" } });
  return closed.map(
    ({ number }) => `the changes of pull request ${number}, which was closed and which this one builds on`,
  );
}

/** Checks an open pull request's refusals against the latest commits, and says so on it. Returns why it should not be merged. */
export function recheckPullRequest(
  ctx: WorkspaceContext,
  repository: Repository,
  pull: PullRequest,
  sources: FetchedSources,
): Promise<string | null> {
  return ctx.locks.withLock(`watch ${pull.url}`, async () => {
    const where = { workspaceId_url: { workspaceId: ctx.workspace.id, url: pull.url } };
    const delivery = await ctx.db.delivery.findUnique({ where, include: { proposal: { include: WITH_ITEMS } } });
    if (!delivery?.proposal) return null;
    const { proposal } = delivery;
    const own = layersOfProposal(proposal)[delivery.layer - 1]?.own ?? proposal;
    const change = { gitDir: mirrorOf(ctx, repository).gitDir, from: pull.baseCommit, to: pull.headCommit };
    const objections = [
      ...(await closedLayersBelow(ctx, delivery)),
      ...(await kindOf(proposal).objections(ctx, own, sources, change)),
    ];
    const objection = storableText(objections.join("\n")) || null;
    if (objection === delivery.objection && pull.headCommit === delivery.checkedCommit) return objection;

    const forge = forgeOf(ctx, repository);
    await forge.ensureStatus(pull.headCommit, {
      state: objection ? "failure" : "success",
      description: objections[0] ?? ALL_CLEAR,
    });
    const isNews = objection !== delivery.objection;
    if (isNews) {
      const list = objections.map((text) => `- ${escapeMarkdown(text)}`).join("\n");
      const comment = objection
        ? `**Do not merge this yet.** Since it was approved, Winnow has come to refuse part of it:\n\n${list}`
        : `The earlier refusal has been lifted. ${ALL_CLEAR}`;
      await forge.ensurePullRequestComment(pull.number, "refusals", comment);
    }
    await ctx.db.$transaction(async (tx) => {
      await tx.delivery.update({ where, data: { objection, checkedCommit: pull.headCommit } });
      const summary = objection
        ? `Pull request #${pull.number} is no longer safe to merge: ${objections[0]}`
        : `Pull request #${pull.number} is safe to merge again`;
      if (isNews)
        await recordActivity(tx, systemContext(ctx, ctx.workspace), {
          action: objection ? "gate.failed" : "gate.passed",
          summary,
          proposalNumber: proposal.number,
        });
    });
    return objection;
  });
}
