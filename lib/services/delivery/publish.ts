import type { Repository } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import type { LoadedProposal, PullRequestText } from "../proposals/kind";
import { kindOf } from "../proposals/kinds";
import { type Layer, layerCount, layersOfProposal } from "../proposals/layers";
import { changeProposal, moveProposal } from "../proposals/store";
import { requireTarget } from "../proposals/target";
import { forgeOf } from "../workspaces/repositories";
import { ensureBranch, ensurePullRequest } from "./branch";

async function describeLayer(ctx: WorkspaceContext, { own, number }: Layer, limit: number): Promise<PullRequestText> {
  const { title, body } = await kindOf(own).describe(ctx, own, limit);
  const count = layerCount(own);
  return { title: count > 1 ? `${title} (${number} of ${count})` : title, body };
}

/** Puts each layer on its branch, the first on `base` and each other on the one before. */
export async function pushLayers(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  repository: Repository,
  base: CommitRef,
  layers: Layer[] = layersOfProposal(proposal),
): Promise<void> {
  const approvals = await ctx.db.approval.findMany({
    where: { proposalId: proposal.id, revision: proposal.revision },
    orderBy: { createdAt: "asc" },
  });
  let below = base;
  for (const layer of layers) {
    const { branch, edits } = layer;
    const { title } = await describeLayer(ctx, layer, Number.POSITIVE_INFINITY);
    const message = [title, "", ...approvals.map(({ userName }) => `Approved-by: ${userName}`)].join("\n");
    const authorship = { message, date: ctx.now() };
    const commit = await ensureBranch(ctx, repository, { base: below, branch, files: edits, authorship });
    await recordActivity(ctx.db, ctx, {
      action: "delivery.pushed",
      summary: `Pushed ${branch} at ${commit.slice(0, 7)}`,
      proposalNumber: proposal.number,
      onceKey: `${proposal.id} ${commit}`,
    });
    below = { ...base, commit };
  }
}

export async function openPullRequests(ctx: WorkspaceContext, known: LoadedProposal): Promise<void> {
  const repository = await requireTarget(ctx, known);
  const forge = forgeOf(ctx, repository);
  const marker = `<!-- winnow proposal ${known.id} -->`;
  const pulls: PullRequest[] = [];
  for (const layer of layersOfProposal(known)) {
    const below = pulls.at(-1);
    const lead = `${marker}\n\n${below ? `This is stacked on <${below.url}>. Merge that first.\n\n` : ""}`;
    const { title, body } = await describeLayer(ctx, layer, forge.bodyLimit - lead.length);
    const baseBranch = below?.branch ?? repository.defaultBranch;
    const request = { branch: layer.branch, baseBranch, title, body: lead + body, marker };
    pulls.push(await ensurePullRequest(ctx, repository, request));
  }

  await changeProposal(ctx, known.number, async (tx, proposal) => {
    const workspaceId = ctx.workspace.id;
    for (const [index, { url, number, branch, title }] of pulls.entries()) {
      const fields = { proposalId: proposal.id, layer: index + 1, title, state: "open", updatedAt: ctx.now() };
      const create = { ...fields, workspaceId, repository: repository.name, url, number, branch, createdAt: ctx.now() };
      await tx.delivery.upsert({ where: { workspaceId_url: { workspaceId, url } }, create, update: fields });
      await recordActivity(tx, ctx, {
        action: "delivery.opened",
        summary: `Opened pull request #${number}`,
        proposalNumber: proposal.number,
        detail: { url },
      });
    }
    await moveProposal(tx, proposal, "pr_open");
  });
}
