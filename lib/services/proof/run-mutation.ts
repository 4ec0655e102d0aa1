import type { MutationRun, Prisma } from "@/lib/adapters/database/client";
import { dayOf } from "@/lib/formats/time";
import { recordActivity } from "../activity/record";
import { type Runtime, systemContext, type WorkspaceContext } from "../context";
import { found, ServiceError } from "../errors";
import { queueCodeScan } from "../harness/scan/due";
import { due, heldAs, interruptionsOf, newHold, refuseIfOftenInterrupted, workUnderLease } from "../lease";
import { refreshOpenProposals } from "../proposals/refresh";
import { repositoriesOf } from "../workspaces/repositories";
import { requireCommit } from "../workspaces/require-commit";
import type { Outcome } from "./place-report";
import { runStryker, type StrykerWork } from "./stryker/run";

type Held = Pick<StrykerWork, "ctx" | "save" | "signal">;

async function findKills(run: MutationRun, held: Held): Promise<Outcome & { commit: string }> {
  const { ctx } = held;
  refuseIfOftenInterrupted(run.interruptions);
  const repository = found(
    (await repositoriesOf(ctx)).findLast(({ name }) => name === run.repository),
    "The repository",
  );
  const ref = await requireCommit(ctx, { repository, commit: run.commit });
  const outcome = run.matrix
    ? await ctx.engines.run("placeReport", { ref, report: run.matrix })
    : await runStryker({ ...held, repository, ref, targets: run.targets });
  if ("refusal" in outcome) throw new ServiceError("invalid", outcome.refusal);
  return { ...outcome, commit: ref.commit };
}

/** An approval waits for a run that is under way, so the run ends only once the plans have its kills. */
async function prove(run: MutationRun, held: Held): Promise<void> {
  const hasKills = run.matrix !== null && run.paths.length > 0;
  if (!hasKills) await held.save({ ...(await findKills(run, held)), progress: "Checking plans against the kills" });
  await refreshOpenProposals(held.ctx);
}

async function end(ctx: WorkspaceContext, run: MutationRun, error: string | null): Promise<void> {
  const status = error === null ? "done" : "failed";
  const isUpload = run.source === "upload";
  const summary = isUpload
    ? error && `A mutation report from CI cannot serve as proof for ${run.repository}. ${error}`
    : `Stryker ${error === null ? `finished on ${run.repository}` : `gave no proof for ${run.repository}. ${error}`}`;
  // CI may send such a report with every build, which would drown the activity.
  const day = dayOf(ctx.now());
  const onceKey = isUpload ? `mutation ${ctx.workspace.id} ${run.repository} ${day}` : undefined;
  await ctx.db.$transaction(async (tx) => {
    const data = { status, error, progress: null, ...(isUpload && error !== null && { matrix: null }) };
    const { count } = await tx.mutationRun.updateMany({ where: heldAs(run), data });
    const proposalNumber = run.proposalNumber ?? undefined;
    if (count > 0 && summary)
      await recordActivity(tx, ctx, { action: `mutation.${status}`, summary, proposalNumber, onceKey });
  });
  await queueCodeScan(ctx, ctx.workspace);
}

export async function runMutation(runtime: Runtime, id: string): Promise<void> {
  const { db, closing } = runtime;
  const row = await db.mutationRun.findFirst({
    where: { ...due(runtime), id },
    include: { workspace: true },
    omit: { matrix: true },
  });
  if (!row || closing.aborted) return;
  const [run] = await db.mutationRun.updateManyAndReturn({
    where: { ...due(runtime), id, claim: row.claim },
    data: { ...newHold(runtime), interruptions: interruptionsOf(row), progress: "Reading the targets" },
  });
  if (!run) return;

  const ctx = systemContext(runtime, row.workspace);
  await workUnderLease<Prisma.MutationRunUpdateManyMutationInput>(ctx, {
    name: "Mutation run",
    update: (data) => db.mutationRun.updateMany({ where: heldAs(run), data }),
    async run({ save, signal }) {
      await prove(run, { ctx, save, signal });
      await end(ctx, run, null);
    },
    fail: (error) => end(ctx, run, error),
  });
}

/** Queues those whose job was lost, or whose worker died. */
export async function resumeMutationRuns(runtime: Runtime): Promise<void> {
  for (const { id } of await runtime.db.mutationRun.findMany({ where: due(runtime), select: { id: true } }))
    await runtime.jobs.send("mutation", id);
}
