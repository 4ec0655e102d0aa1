import { z } from "zod";
import type { Repository } from "@/lib/adapters/database/client";
import { uniqueBy } from "@/lib/engines/collections";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { asKey, lineField } from "../fields";
import { repositoriesOf, usesLocalForge } from "../workspaces/repositories";

const pullInput = z.object({
  repository: lineField("A repository", 300),
  pattern: lineField("A pattern of artifact names", 300),
});

export async function pullableRepositories(ctx: WorkspaceContext): Promise<Repository[]> {
  const onGitHub = (await repositoriesOf(ctx)).filter((one) => one.forge === "github" && !usesLocalForge(one));
  return uniqueBy(onGitHub.toReversed(), ({ name }) => name).reverse();
}

/** Also changes the pattern of a pull that is on. What has been taken is not taken again, and what failed gets another try. */
export async function turnOnPull(ctx: WorkspaceContext, input: unknown): Promise<void> {
  authorize(ctx, "configure");
  const { repository, pattern } = parseInput(pullInput, input);
  if (!(await pullableRepositories(ctx)).some(({ name }) => name === repository))
    throw new ServiceError(
      "invalid",
      `${repository} is not one of this workspace's GitHub repositories with a credential.`,
    );
  const key = { workspaceId: ctx.workspace.id, repository };
  const start = { pattern, isOn: true, etag: null, listedUpTo: null, olderPage: 2, error: null, runAfter: ctx.now() };
  const id = await ctx.db.$transaction(async (tx) => {
    const where = { workspaceId_repository: key };
    const pull = await tx.artifactPull.upsert({ where, create: { ...key, ...start }, update: start });
    await tx.artifact.deleteMany({ where: { pullId: pull.id, status: { not: "taken" } } });
    const summary = `Set Winnow to pull the artifacts of ${repository} that match ${pattern}`;
    await recordActivity(tx, ctx, { action: "results.pull_turned_on", summary });
    return pull.id;
  });
  await ctx.jobs.send("artifacts", id);
}

export async function turnOffPull(ctx: WorkspaceContext, repository: string): Promise<void> {
  authorize(ctx, "configure");
  const where = { workspaceId: ctx.workspace.id, repository: asKey(repository), isOn: true };
  await ctx.db.$transaction(async (tx) => {
    const { count } = await tx.artifactPull.updateMany({ where, data: { isOn: false, error: null } });
    const summary = `Stopped pulling the artifacts of ${repository}`;
    if (count > 0) await recordActivity(tx, ctx, { action: "results.pull_turned_off", summary });
  });
}

export async function pullNow(ctx: WorkspaceContext, repository: string): Promise<void> {
  authorize(ctx, "upload");
  const where = { workspaceId: ctx.workspace.id, repository: asKey(repository), isOn: true };
  const { id } = found(await ctx.db.artifactPull.findFirst({ where }), "That pull");
  const data = { runAfter: ctx.now() };
  await ctx.db.artifact.updateMany({ where: { pullId: id, status: "waiting" }, data });
  await ctx.db.artifactPull.update({ where: { id }, data });
  await ctx.jobs.send("artifacts", id);
}
