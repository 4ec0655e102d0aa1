import type { Repository, Workspace } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import { DAY_MS } from "@/lib/formats/time";
import { settingsOf } from "../config/layers";
import { type Runtime, systemContext, type WorkspaceContext } from "../context";
import { isBranchOfPass } from "../curation/pass-report";
import { repositoryNamed } from "../proposals/target";
import { type FetchedSources, fetchSources } from "../scan/fetch-sources";
import { findRepository, forgeOf } from "../workspaces/repositories";
import { noteEventPullRequest } from "./event-pull-request";
import { noteClose, noteMerge, noteReopening } from "./follow";
import { recheckPullRequest } from "./recheck";
import { restack } from "./restack";

const LOOK_BACK_DAYS = 7;

/** Held by a merge made in Winnow, which is the reviewer's to follow up, and by the watch. */
export const mergeLock = ({ url }: { url: string }): string => `merge ${url}`;

async function followMerge(ctx: WorkspaceContext, repository: Repository, pull: PullRequest): Promise<void> {
  const firesEvent = settingsOf(ctx.workspace).emit_after_merge === "auto";
  const { proposalId } = await noteMerge(ctx, repository, pull, { firesEvent });
  await restack(ctx, repository, proposalId);
}

/** Brings Winnow's record of a pull request up to date. Of those that it did not open, it takes up merged curation passes. */
function followPullRequest(
  ctx: WorkspaceContext,
  repository: Repository,
  pull: PullRequest,
  sources: () => Promise<FetchedSources>,
): Promise<void> {
  return ctx.locks.withLock(mergeLock(pull), async () => {
    const where = { workspaceId_url: { workspaceId: ctx.workspace.id, url: pull.url } };
    const known = await ctx.db.delivery.findUnique({ where });
    const isNewPass = !known && repository.role === "specs" && isBranchOfPass(pull.branch);
    if (pull.state === "merged" && (isNewPass || known?.mergeCommit === null))
      return followMerge(ctx, repository, pull);
    if (known?.mergeCommit !== null) return;
    if (pull.state === "closed") return noteClose(ctx, pull);
    await noteReopening(ctx, pull);
    await recheckPullRequest(ctx, repository, pull, await sources());
    if (known.layer > 1 && pull.baseBranch !== repository.defaultBranch)
      await restack(ctx, repository, known.proposalId);
  });
}

export async function watchDeliveries(runtime: Runtime, workspace: Workspace): Promise<void> {
  const ctx = systemContext(runtime, workspace);
  // One that was closed lately may have been reopened.
  const closedLately = { state: "closed", updatedAt: { gt: new Date(ctx.now().getTime() - LOOK_BACK_DAYS * DAY_MS) } };
  const where = { workspaceId: workspace.id, OR: [{ state: "open" }, closedLately] };
  let fetched: FetchedSources | undefined;
  for (const delivery of await ctx.db.delivery.findMany({ where, orderBy: { layer: "asc" } })) {
    const { number, checkedCommit } = delivery;
    try {
      const repository = await repositoryNamed(ctx, delivery.repository);
      const pull = await forgeOf(ctx, repository).getPullRequest(number);
      // One fetch serves them all, unless a branch has moved and so may be newer than that fetch.
      if (pull?.headCommit !== checkedCommit) fetched = undefined;
      const sources = async (): Promise<FetchedSources> => {
        fetched ??= await fetchSources(ctx);
        return fetched;
      };
      if (pull) await followPullRequest(ctx, repository, pull, sources);
    } catch (err) {
      ctx.log.warn({ err, workspace: workspace.slug, number }, "A pull request could not be checked");
    }
  }
}

/** Finds curation passes that other tools opened, for those who get no webhooks. Merges from before the workspace existed are left alone. */
export async function findMergedPasses(ctx: WorkspaceContext): Promise<void> {
  const repository = await findRepository(ctx, "specs");
  if (!repository || repository.forge === "local") return;
  const since = Math.max(ctx.workspace.createdAt.getTime(), ctx.now().getTime() - LOOK_BACK_DAYS * DAY_MS);
  for (const pull of (await forgeOf(ctx, repository).listMergedPullRequests(new Date(since))).reverse()) {
    await followPullRequest(ctx, repository, pull, () => fetchSources(ctx));
  }
}

/** For a hint that something happened to a pull request. A job asks the forge what did, so a repeated hint does no harm. */
export function notePullRequest(ctx: WorkspaceContext, repository: Repository, number: number): Promise<void> {
  return ctx.jobs.send("pull_request", `${repository.id} ${number}`);
}

export async function checkNotedPullRequest(runtime: Runtime, key: string): Promise<void> {
  const [id, number] = key.split(" ");
  const noted = await runtime.db.repository.findUnique({ where: { id }, include: { workspace: true } });
  if (!noted) return;
  const ctx = systemContext(runtime, noted.workspace);
  const repository = await repositoryNamed(ctx, noted.name);
  const pull = await forgeOf(ctx, repository).getPullRequest(Number(number));
  if (!pull || (await noteEventPullRequest(ctx, pull))) return;
  await followPullRequest(ctx, repository, pull, () => fetchSources(ctx));
}
