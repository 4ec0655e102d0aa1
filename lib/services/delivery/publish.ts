import type { Repository } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { shortCommit } from "@/lib/formats/ids";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import type { LoadedProposal } from "../proposals/kind";
import { kindOf } from "../proposals/kinds";
import { type Layer, layerCount, layersOfProposal } from "../proposals/layers";
import { changeProposal, moveProposal } from "../proposals/store";
import { requireTarget } from "../proposals/target";
import { forgeOf } from "../workspaces/repositories";
import { ensureBranch, ensurePullRequest } from "./branch";
import { noteClose, settleProposal } from "./follow";

function titleOf({ own, number }: Layer): string {
  const [title, count] = [kindOf(own).title(own), layerCount(own)];
  return count > 1 ? `${title} (${number} of ${count})` : title;
}

/** Puts each layer on its branch, the first on `base` and each other on the one before. Returns the top commit. */
export async function pushLayers(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  repository: Repository,
  base: CommitRef,
  layers: Layer[] = layersOfProposal(proposal),
): Promise<string> {
  const approvals = await ctx.db.approval.findMany({
    where: { proposalId: proposal.id, revision: proposal.revision },
    orderBy: { createdAt: "asc" },
  });
  let below = base;
  for (const layer of layers) {
    const { branch, edits } = layer;
    const message = [titleOf(layer), "", ...approvals.map(({ userName }) => `Approved-by: ${userName}`)].join("\n");
    const authorship = { message, date: ctx.now() };
    const leading = kindOf(proposal).leadingCommit?.(edits);
    const commit = await ensureBranch(ctx, repository, { base: below, branch, files: edits, authorship, leading });
    await recordActivity(ctx.db, ctx, {
      action: "delivery.pushed",
      summary: `Pushed ${branch} at ${shortCommit(commit)}`,
      proposalNumber: proposal.number,
      onceKey: `${proposal.id} ${commit}`,
    });
    below = { ...base, commit };
  }
  return below.commit;
}

/** From here on it is watched. One that the watch has already seen end keeps its state. */
function recordPullRequest(
  ctx: WorkspaceContext,
  repository: Repository,
  { own, number: layer }: Layer,
  { url, number, branch, title, state }: PullRequest,
): Promise<void> {
  const key = { workspaceId: ctx.workspace.id, url };
  const fields = { proposalId: own.id, layer, title, updatedAt: ctx.now() };
  const create = {
    ...key,
    ...fields,
    repository: repository.name,
    number,
    branch,
    state: "open",
    createdAt: ctx.now(),
  };
  return ctx.db.$transaction(async (tx) => {
    await tx.delivery.upsert({ where: { workspaceId_url: key }, create, update: fields });
    if (state === "open") await tx.delivery.updateMany({ where: { ...key, state: "closed" }, data: { state } });
    await recordActivity(tx, ctx, {
      action: "delivery.opened",
      summary: `Opened pull request #${number}`,
      proposalNumber: own.number,
      detail: { url },
      onceKey: `${own.id} opened ${number}`,
    });
  });
}

export async function openPullRequests(ctx: WorkspaceContext, known: LoadedProposal): Promise<void> {
  const repository = await requireTarget(ctx, known);
  const { bodyLimit } = forgeOf(ctx, repository);
  const marker = `<!-- winnow proposal ${known.id} -->`;
  let below: PullRequest | null = null;
  for (const layer of layersOfProposal(known)) {
    const lead: string = `${marker}\n\n${below ? `This is stacked on <${below.url}>. Merge that first.\n\n` : ""}`;
    const body = lead + (await kindOf(known).describe(ctx, layer.own, bodyLimit - lead.length));
    const baseBranch = below?.branch ?? repository.defaultBranch;
    const request = { branch: layer.branch, baseBranch, title: titleOf(layer), body, marker };
    const pull: PullRequest = await ensurePullRequest(ctx, repository, request);
    await recordPullRequest(ctx, repository, layer, pull);
    // One that merged before a retry may have lost its branch, so the next is based on the default one.
    below = pull.state === "merged" ? null : pull;
  }

  const withdrawal = await changeProposal(ctx, known.number, async (tx, proposal) => {
    if (proposal.state === "applying") await moveProposal(tx, proposal, "pr_open");
    return settleProposal(tx, ctx, proposal);
  });
  if (withdrawal) await ctx.jobs.send("operation", withdrawal);
}

/** For a stack that was declined when only part of it had opened. From the top, so that none is left on a closed one. */
export async function closePullRequests(ctx: WorkspaceContext, proposal: LoadedProposal): Promise<void> {
  const where = { proposalId: proposal.id, state: "open" };
  for (const { number } of await ctx.db.delivery.findMany({ where, orderBy: { layer: "desc" } })) {
    const forge = forgeOf(ctx, await requireTarget(ctx, proposal));
    await forge.ensureClosed(number);
    const pull = await forge.getPullRequest(number);
    if (pull?.state !== "closed") continue;
    await recordActivity(ctx.db, ctx, {
      action: "delivery.closed",
      summary: `Closed pull request #${number}, since its proposal was declined`,
      proposalNumber: proposal.number,
      onceKey: `${proposal.id} closed ${number}`,
    });
    await noteClose(ctx, pull);
  }
}
