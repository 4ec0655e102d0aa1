import { listPaths } from "@/lib/adapters/git/search";
import { fingerprint } from "@/lib/engines/fingerprint";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { plural } from "@/lib/formats/text";
import { recordActivity } from "../activity/record";
import { commandsBlock } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import { authorize, type WorkspaceContext } from "../context";
import { found, ServiceError } from "../errors";
import { asKey } from "../fields";
import { matchTargets } from "../harness/targets";
import { UNDER_WAY } from "../lease";
import { type AtCommit, requireCommit } from "../workspaces/require-commit";
import { saveRun } from "./store";

export interface StrykerRequest extends AtCommit {
  /** Files, folders or globs. */
  targets: string[];
  proposalNumber?: number;
}

export const isScriptTest = (path: string): boolean => testLanguageOf(path) === "javascript";

/** Returns the run's id. The same commit and targets share one, which starts again only if it failed or was cancelled. */
export async function requestStryker(
  ctx: WorkspaceContext,
  { proposalNumber, ...request }: StrykerRequest,
): Promise<string> {
  authorize(ctx, "review");
  const repository = request.repository.name;
  const block = commandsBlock(await commandSettingsOf(ctx, repository));
  if (block) throw new ServiceError("blocked", block);
  const ref = await requireCommit(ctx, request);
  const targets = matchTargets(request.targets, await listPaths(ref)).matched.filter(isScriptTest);
  if (targets.length === 0)
    throw new ServiceError(
      "blocked",
      "Stryker runs JavaScript and TypeScript tests, and the targets have none. Import a mutation report instead.",
    );

  const { commit } = ref;
  const key = fingerprint("stryker", commit, targets);
  const id = await ctx.db.$transaction(async (tx) => {
    const where = { workspaceId: ctx.workspace.id, repository, key, status: { in: [...UNDER_WAY, "done"] } };
    const known = await tx.mutationRun.findFirst({ where, select: { id: true } });
    if (known) return known.id;
    const summary = `Started Stryker on ${plural(targets.length, "test file")} of ${repository}`;
    await recordActivity(tx, ctx, { action: "mutation.started", summary, proposalNumber });
    const run = { repository, commit, key, targets, paths: targets, proposalNumber };
    return saveRun(tx, ctx, { ...run, source: "stryker", status: "queued" });
  });
  await ctx.jobs.send("mutation", id);
  return id;
}

export async function cancelMutationRun(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "review");
  const where = { id: asKey(id), workspaceId: ctx.workspace.id, source: "stryker" };
  await ctx.db.$transaction(async (tx) => {
    const run = found(await tx.mutationRun.findFirst({ where, select: { proposalNumber: true } }), "That run");
    const data = { status: "cancelled", progress: null };
    const { count } = await tx.mutationRun.updateMany({ where: { ...where, status: { in: UNDER_WAY } }, data });
    if (count === 0) throw new ServiceError("conflict", "This run has already ended.");
    const proposalNumber = run.proposalNumber ?? undefined;
    await recordActivity(tx, ctx, { action: "mutation.cancelled", summary: "Cancelled Stryker", proposalNumber });
  });
}
