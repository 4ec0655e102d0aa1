import type { Diagnosis, Prisma } from "@/lib/adapters/database/client";
import { isOnBranch } from "@/lib/adapters/git/history";
import { recordActivity } from "../activity/record";
import { type Runtime, systemContext, type WorkspaceContext } from "../context";
import { due, heldAs, interruptionsOf, newHold, refuseIfOftenInterrupted, workUnderLease } from "../lease";
import { mirrorOf } from "../workspaces/repositories";
import { chooseCommit } from "./choose-commit";
import { runBisection } from "./run-bisection";
import { runPhases } from "./run-phases";
import { namesOf, requireRunnable } from "./subject";
import type { DiagnosisStatus, Work } from "./work";

interface Ending {
  status: DiagnosisStatus;
  /** For the activity. */
  summary: string;
  error?: string;
}

async function diagnose(held: Omit<Work, "names" | "repository">): Promise<Ending> {
  const { ctx, diagnosis } = held;
  refuseIfOftenInterrupted(diagnosis.interruptions);
  const names = await namesOf(ctx, diagnosis.test);
  const work = { ...held, names, repository: await requireRunnable(ctx, names[0]) };
  const chosen = diagnosis.commit ? { commit: diagnosis.commit } : await chooseCommit(work);
  await work.save(chosen);

  const ref = { gitDir: mirrorOf(ctx, work.repository).gitDir, commit: chosen.commit };
  const title = `"${names[0].title}"`;
  if (!diagnosis.approvedBy && !(await isOnBranch(ref)))
    return { status: "needs_approval", summary: `Asked for approval to run ${title} on a commit that is on no branch` };
  if (diagnosis.bisection) return { status: "done", summary: `Bisected ${title}. ${await runBisection(work, ref)}` };
  return { status: "done", summary: `Diagnosed ${title}. ${await runPhases(work, ref)}` };
}

async function end(
  ctx: WorkspaceContext,
  { id, test, claim }: Diagnosis,
  { status, summary, error }: Ending,
): Promise<void> {
  const activeTest = status === "needs_approval" ? test : null;
  const data = { status, error, activeTest, progress: null, approvedBy: null };
  await ctx.db.$transaction(async (tx) => {
    const { count } = await tx.diagnosis.updateMany({ where: heldAs({ id, claim }), data });
    if (count > 0)
      await recordActivity(tx, ctx, { action: `diagnosis.${status}`, summary, test, detail: { diagnosis: id } });
  });
}

export async function runDiagnosis(runtime: Runtime, id: string): Promise<void> {
  const { db, closing } = runtime;
  const row = await db.diagnosis.findFirst({ where: { ...due(runtime), id }, include: { workspace: true } });
  if (!row || closing.aborted) return;
  const [diagnosis] = await db.diagnosis.updateManyAndReturn({
    where: { ...due(runtime), id, claim: row.claim },
    data: { ...newHold(runtime), interruptions: interruptionsOf(row), progress: "Finding the commit" },
  });
  if (!diagnosis) return;

  const ctx = systemContext(runtime, row.workspace);
  await workUnderLease<Prisma.DiagnosisUpdateManyMutationInput>(ctx, {
    name: "Diagnosis",
    update: (data) => db.diagnosis.updateMany({ where: heldAs(diagnosis), data }),
    run: async ({ save, signal }) => end(ctx, diagnosis, await diagnose({ ctx, diagnosis, save, signal })),
    fail: (error) => end(ctx, diagnosis, { status: "failed", summary: `A diagnosis failed. ${error}`, error }),
  });
}

/** Queues those whose job was lost, or whose worker died. */
export async function resumeDiagnoses(runtime: Runtime): Promise<void> {
  for (const { id } of await runtime.db.diagnosis.findMany({ where: due(runtime), select: { id: true } }))
    await runtime.jobs.send("diagnosis", id);
}
