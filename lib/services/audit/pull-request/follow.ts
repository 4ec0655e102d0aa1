import { type Audit, type Repository, storableText, toJson } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import { shortCommit } from "@/lib/formats/ids";
import type { WorkspaceContext } from "../../context";
import { forgeOf } from "../../workspaces/repositories";
import { createAudit, QUEUED, queueAudit, recordOnAudit, withAuditLock } from "../store";

/** What was found at one head says nothing of the next. The answers stay, since each names what it is about. */
const FORGOTTEN = {
  ...{ facts: toJson(null), runs: toJson(null), history: toJson(null), counts: toJson(null), verdict: null },
  ...{ wantsChecks: false, approvedBy: null },
};

export const isBehind = (
  audit: Pick<Audit, "head" | "baseBranch">,
  pull: Pick<PullRequest, "headCommit" | "baseBranch">,
): boolean => audit.head !== pull.headCommit || audit.baseBranch !== pull.baseBranch;

const describing = (pull: PullRequest): Pick<Audit, "title" | "isOpen"> => ({
  title: storableText(`#${pull.number} ${pull.title}`),
  isOpen: pull.state === "open",
});

const commitsOf = (pull: PullRequest): Pick<Audit, "head" | "base" | "branch" | "baseBranch"> => ({
  head: pull.headCommit,
  base: pull.baseCommit,
  branch: pull.branch,
  baseBranch: pull.baseBranch,
});

async function moveOn(
  ctx: WorkspaceContext,
  { id, number }: Pick<Audit, "id" | "number">,
  pull: PullRequest,
): Promise<void> {
  const fresh = { ...QUEUED, ...FORGOTTEN, step: "gather", updatedAt: ctx.now(), version: { increment: 1 } };
  const moved = await withAuditLock(ctx, number, () =>
    ctx.db.$transaction(async (tx) => {
      const audit = await tx.audit.update({
        where: { id },
        data: { ...fresh, ...describing(pull), ...commitsOf(pull) },
      });
      const summary = `Moved audit ${number} on to ${shortCommit(pull.headCommit)}`;
      await recordOnAudit(tx, ctx, audit, { action: "moved", summary });
      return audit;
    }),
  );
  await queueAudit(ctx, moved);
}

/**
 * Brings a pull request's audit up to what the forge says now, and returns its number. One that is not open is read
 * only if a person asks.
 */
export function followPullRequest(
  ctx: WorkspaceContext,
  repository: Repository,
  pullRequest: number,
  { isAsked = false } = {},
): Promise<number | null> {
  // The forge is asked inside the lock, so that an older answer never replaces a newer.
  return ctx.locks.withLock(`audited pull ${repository.id} ${pullRequest}`, async () => {
    const pull = await forgeOf(ctx, repository).getPullRequest(pullRequest);
    const key = { repository: repository.name, pullRequest };
    const where = { ...key, workspaceId: ctx.workspace.id };
    if (!pull || (pull.state !== "open" && !isAsked)) {
      await ctx.db.audit.updateMany({ where, data: { isOpen: false } });
      return null;
    }
    const select = { id: true, number: true, head: true, baseBranch: true, status: true, verdict: true };
    const known = await ctx.db.audit.findFirst({ where, select });
    if (!known) {
      const fields = { ...key, ...describing(pull), ...commitsOf(pull), pullRequestUrl: pull.url };
      return (await createAudit(ctx, { ...fields, source: "pull_request" })).number;
    }
    const hasNothing = known.verdict === null && ["failed", "cancelled"].includes(known.status);
    if (isBehind(known, pull) || (isAsked && hasNothing)) await moveOn(ctx, known, pull);
    else await ctx.db.audit.updateMany({ where, data: describing(pull) });
    return known.number;
  });
}
