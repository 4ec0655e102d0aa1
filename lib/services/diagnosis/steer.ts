import { type Diagnosis, fromJson, type Prisma, toJson } from "@/lib/adapters/database/client";
import { talliesOf } from "@/lib/engines/diagnosis/phases";
import { shortCommit } from "@/lib/formats/ids";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { found, ServiceError } from "../errors";
import { asKey } from "../fields";
import { requireTest } from "../results/catalogue";
import { fetchDefaultBranch } from "../workspaces/repositories";
import { phaseAttempts } from "./run-phases";
import { requireRunnable } from "./subject";
import type { Bisection } from "./work";

export async function requireDiagnosis(ctx: WorkspaceContext, id: string): Promise<Diagnosis> {
  const where = { id: asKey(id), workspaceId: ctx.workspace.id };
  return found(await ctx.db.diagnosis.findFirst({ where }), "That diagnosis");
}

interface Change {
  /** What must still be true of it. */
  where: Prisma.DiagnosisWhereInput;
  data: Prisma.DiagnosisUpdateManyMutationInput;
  action: string;
  /** The test's title follows. */
  did: string;
  otherwise: string;
}

const QUEUED = { status: "queued", error: null, leaseUntil: new Date(0), interruptions: 0 };
const WAITING = { where: { status: "needs_approval" }, otherwise: "This diagnosis is not waiting for approval." };

async function change(
  ctx: WorkspaceContext,
  { id, test }: Diagnosis,
  { where, data, ...words }: Change,
): Promise<void> {
  const summary = `${words.did} "${(await requireTest(ctx, test)).title}"`;
  await ctx.db.$transaction(async (tx) => {
    const { count } = await tx.diagnosis.updateMany({ where: { ...where, id }, data });
    if (count === 0) throw new ServiceError("conflict", words.otherwise);
    await recordActivity(tx, ctx, { action: `diagnosis.${words.action}`, summary, test, detail: { diagnosis: id } });
  });
  if (data.status === "queued") await ctx.jobs.send("diagnosis", id);
}

export async function cancelDiagnosis(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "review");
  await change(ctx, await requireDiagnosis(ctx, id), {
    where: { activeTest: { not: null } },
    data: { status: "cancelled", activeTest: null, progress: null, approvedBy: null },
    action: "cancelled",
    did: "Cancelled the diagnosis of",
    otherwise: "This diagnosis has already ended.",
  });
}

/** Lets it run once on a commit that is on no branch. */
export async function approveDiagnosis(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "administer");
  const diagnosis = await requireDiagnosis(ctx, id);
  await change(ctx, diagnosis, {
    ...WAITING,
    where: { ...WAITING.where, commit: diagnosis.commit },
    data: { ...QUEUED, approvedBy: ctx.actor.name },
    action: "approved",
    did: `Approved one run of commit ${shortCommit(diagnosis.commit ?? "")}, which is on no branch, to diagnose`,
  });
}

export async function diagnoseOnDefaultBranch(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "review");
  const diagnosis = await requireDiagnosis(ctx, id);
  const repository = await requireRunnable(ctx, await requireTest(ctx, diagnosis.test));
  await change(ctx, diagnosis, {
    ...WAITING,
    where: { ...WAITING.where, attempts: { none: {} } },
    data: { ...QUEUED, commit: (await fetchDefaultBranch(ctx, repository)).commit, flakedIn: null },
    action: "moved",
    did: "Chose the default branch on which to diagnose",
  });
}

/** Whether a bisection can start, or go on after it was stopped. */
export function canBisect(diagnosis: Diagnosis, attempts: { phase: string; outcome: string }[]): boolean {
  const bisection = fromJson<Bisection | null>(diagnosis.bisection);
  const isReady = bisection ? diagnosis.activeTest === null && !bisection.result : diagnosis.status === "done";
  return isReady && Object.values(talliesOf(attempts)).some(({ failed }) => failed > 0);
}

export async function startBisection(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "review");
  const diagnosis = await requireDiagnosis(ctx, id);
  const { workspaceId, test, status } = diagnosis;
  await requireRunnable(ctx, await requireTest(ctx, test));
  if (!canBisect(diagnosis, await phaseAttempts({ ctx, diagnosis })))
    throw new ServiceError("blocked", "Only a finished diagnosis in which the test failed can be bisected, once.");
  const otherwise = "This test is being diagnosed. Wait for that to end, or cancel it.";
  await change(ctx, diagnosis, {
    where: { status, workspace: { diagnoses: { none: { workspaceId, activeTest: test } } } },
    data: { ...QUEUED, activeTest: test, bisection: toJson(diagnosis.bisection ?? { verdicts: {} }) },
    action: "bisecting",
    did: "Started a bisection of",
    otherwise,
  });
}
