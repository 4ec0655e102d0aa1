import type { Operation } from "@/lib/adapters/database/client";
import { recordActivity } from "../activity/record";
import { authorize, type Runtime, systemContext, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import type { LoadedProposal } from "../proposals/kind";
import { moveProposal, proposalLock, WITH_ITEMS } from "../proposals/store";
import { requestScan } from "../scan/request-scan";
import { emissionSteps } from "./emission-steps";
import { LIVE, type OperationType, type Step, updateOperation } from "./operation";
import { proposalSteps } from "./proposal-steps";
import { handleFailure } from "./step-failure";

const include = { workspace: true, proposal: { include: WITH_ITEMS }, delivery: true } as const;

export function stepsOf(operation: Operation, proposal: LoadedProposal | null): Step[] {
  if (operation.deliveryId) return emissionSteps(operation.deliveryId);
  return proposal ? proposalSteps(operation.type as OperationType, proposal) : [];
}

/** Does the next step. Returns whether there may be another to do now. */
async function advance(runtime: Runtime, id: string): Promise<boolean> {
  const operation = await runtime.db.operation.findFirst({
    where: { id, ...LIVE, runAfter: { lte: runtime.now() } },
    include,
  });
  if (!operation) return false;
  const ctx = systemContext(runtime, operation.workspace);
  const step = stepsOf(operation, operation.proposal).find(({ name }) => !operation.doneSteps.includes(name));
  if (!step) {
    // What the operation pushed changes what the pages should show.
    if (await updateOperation(ctx.db, operation, { status: "done", step: null })) await requestScan(ctx, "push");
    return false;
  }
  if (!(await updateOperation(ctx.db, operation, { status: "running", step: step.name }))) return false;
  try {
    await step.run(ctx);
  } catch (error) {
    await handleFailure(ctx, operation, step, error);
    return false;
  }
  return updateOperation(ctx.db, operation, { doneSteps: { push: step.name }, attempts: 0, error: null });
}

export async function runOperation(runtime: Runtime, id: string): Promise<void> {
  const operation = await runtime.db.operation.findUnique({ where: { id }, include: { delivery: true } });
  if (!operation) return;
  const mergedProposal = operation.delivery?.proposalId;
  const subject = operation.proposalId ?? mergedProposal ?? operation.deliveryId ?? id;
  await runtime.locks.withLock(proposalLock(subject), async () => {
    // An emission shares its proposal's lock, and first helps along the hand-over that it must follow.
    const handOver =
      mergedProposal && (await runtime.db.operation.findFirst({ where: { proposalId: mergedProposal, ...LIVE } }));
    if (handOver) {
      await updateOperation(runtime.db, handOver, { runAfter: runtime.now() });
      while (await advance(runtime, handOver.id));
    }
    while (await advance(runtime, id));
  });
}

/** Queues what is due. That includes operations marked as running, whose process may have died. */
export async function resumeOperations({ db, jobs, now }: Runtime): Promise<void> {
  const due = await db.operation.findMany({
    where: { ...LIVE, runAfter: { lte: now() } },
    select: { id: true },
    orderBy: { id: "asc" },
  });
  for (const { id } of due) await jobs.send("operation", id);
}

export async function retryOperation(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "review");
  const where = { id: asKey(id), workspaceId: ctx.workspace.id, status: { in: ["failed", "waiting"] } };
  await ctx.db.$transaction(async (tx) => {
    const { proposal, type } = found(
      await tx.operation.findFirst({ where, include: { proposal: true } }),
      "A step to retry",
    );
    // From the first step: time has passed, so the checks are due again, and the other steps find their work done.
    await tx.operation.updateMany({
      where,
      data: { status: "queued", doneSteps: [], attempts: 0, error: null, runAfter: ctx.now() },
    });
    if (proposal && ["failed", "needs_input"].includes(proposal.state))
      await moveProposal(tx, proposal, type === "draft" ? "draft" : "approved");
    await recordActivity(tx, ctx, {
      action: "delivery.retried",
      summary: "Retried the step that had stopped",
      proposalNumber: proposal?.number,
    });
  });
  await ctx.jobs.send("operation", id);
}
