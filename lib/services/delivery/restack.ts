import type { Repository } from "@/lib/adapters/database/client";
import { type CommitRef, listTree } from "@/lib/adapters/git/commit-source";
import type { WorkspaceContext } from "../context";
import { type Layer, layerCount, layersOfProposal } from "../proposals/layers";
import { WITH_ITEMS } from "../proposals/store";
import { fetchDefaultBranch, forgeOf } from "../workspaces/repositories";
import { NeedsInput } from "./operation";
import { pushLayers } from "./publish";

/** Whether the layers would replace the same bytes on either commit. */
async function haveSameFiles(first: CommitRef, second: CommitRef, layers: Layer[]): Promise<boolean> {
  const paths = layers.flatMap(({ edits }) => edits.map(({ path }) => path));
  const [one, other] = await Promise.all([listTree(first, paths), listTree(second, paths)]);
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * Once the layers below it have merged, points a stack's next pull request at the default branch. After a squash or a
 * rebase its branch would show their changes again, so it is rebuilt, unless that could undo anyone's work.
 */
export async function restack(ctx: WorkspaceContext, repository: Repository, proposalId: string | null): Promise<void> {
  const include = { ...WITH_ITEMS, deliveries: { orderBy: { layer: "asc" } } } as const;
  const proposal = proposalId ? await ctx.db.proposal.findUnique({ where: { id: proposalId }, include }) : null;
  if (!proposal || layerCount(proposal) === 1) return;
  const index = proposal.deliveries.findIndex(({ mergeCommit }) => mergeCommit === null);
  const [below, next] = [proposal.deliveries[index - 1], proposal.deliveries[index]];
  if (!below || next?.state !== "open") return;

  await ctx.locks.withLock(`restack ${proposal.id}`, async () => {
    const forge = forgeOf(ctx, repository);
    const pull = await forge.getPullRequest(next.number);
    // A forge may have retargeted it already, which does not rebuild its branch.
    if (pull?.state !== "open") return;
    const head = await fetchDefaultBranch(ctx, repository);
    const layers = layersOfProposal(proposal).slice(index);
    if (await haveSameFiles(head, { ...head, commit: `${pull.headCommit}^` }, layers)) {
      await pushLayers(ctx, proposal, repository, head, layers).catch((error: unknown) => {
        if (!(error instanceof NeedsInput)) throw error;
      });
    }
    await forge.ensureBaseBranch(next.number, repository.defaultBranch);
  });
}
