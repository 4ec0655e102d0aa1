import { storableText, type Workspace } from "@/lib/adapters/database/client";
import type { Forge, PullRequest } from "@/lib/adapters/forge/forge";
import { escapeMarkdown } from "@/lib/formats/markdown-text";
import { recordActivity } from "../activity/record";
import { settingsOf } from "../config/layers";
import { type Runtime, systemContext, type WorkspaceContext } from "../context";
import { kindOf } from "../proposals/kinds";
import { WITH_ITEMS } from "../proposals/store";
import { fetchSources } from "../scan/fetch-sources";
import { findRepository, forgeOf, mirrorOf, requireRepository } from "../workspaces/repositories";
import { noteClose, noteMerge, queueEmission } from "./follow";

const ALL_CLEAR = "No refusal applies to this change.";

/** Checks an open pull request's refusals against today's logs, and says so on it. Returns why it should not be merged. */
export function recheckPullRequest(ctx: WorkspaceContext, forge: Forge, pull: PullRequest): Promise<string | null> {
  return ctx.locks.withLock(`watch ${pull.url}`, async () => {
    const where = { workspaceId_url: { workspaceId: ctx.workspace.id, url: pull.url } };
    const delivery = await ctx.db.delivery.findUnique({ where, include: { proposal: { include: WITH_ITEMS } } });
    if (!delivery?.proposal) return null;
    const { proposal } = delivery;
    const kind = kindOf(proposal);
    const { gitDir } = mirrorOf(ctx, await requireRepository(ctx, kind.target));
    const change = { gitDir, from: pull.baseCommit, to: pull.headCommit };
    const objections = await kind.objections(ctx, proposal, await fetchSources(ctx), change);
    const objection = storableText(objections.join("\n")) || null;
    if (objection === delivery.objection && pull.headCommit === delivery.checkedCommit) return objection;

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

/** Brings Winnow's record of one pull request up to date with its forge. */
export async function followPullRequest(ctx: WorkspaceContext, forge: Forge, pull: PullRequest): Promise<void> {
  if (pull.state === "open") return void (await recheckPullRequest(ctx, forge, pull));
  if (pull.state === "closed") return noteClose(ctx, pull);
  const { id } = await noteMerge(ctx, pull);
  if (settingsOf(ctx.workspace).emit_after_merge === "manual") return;
  const { operationId } = await queueEmission(ctx, id);
  if (operationId) await ctx.jobs.send("operation", operationId);
}

export async function watchDeliveries(runtime: Runtime, workspace: Workspace): Promise<void> {
  const ctx = systemContext(runtime, workspace);
  const open = await ctx.db.delivery.findMany({ where: { workspaceId: workspace.id, state: "open" } });
  const repository = open.length > 0 ? await findRepository(ctx, "specs") : null;
  if (!repository) return;
  const forge = forgeOf(ctx, repository);
  for (const { id, number } of open) {
    try {
      // Under the lock of a merge made in Winnow, which is the reviewer's to follow up.
      await ctx.locks.withLock(mergeLock(ctx, number), async () => {
        const isStillOpen = (await ctx.db.delivery.count({ where: { id, state: "open" } })) > 0;
        const pull = isStillOpen ? await forge.getPullRequest(number) : null;
        if (pull) await followPullRequest(ctx, forge, pull);
      });
    } catch (err) {
      ctx.log.warn({ err, workspace: workspace.slug, number }, "A pull request could not be checked");
    }
  }
}

export const mergeLock = (ctx: WorkspaceContext, number: number): string => `merge ${ctx.workspace.id} ${number}`;
