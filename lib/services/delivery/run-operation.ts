import { type Operation, type Prisma, storableText } from "@/lib/adapters/database/client";
import { messageOf } from "@/lib/formats/problem";
import { recordActivity } from "../activity/record";
import { authorize, type Runtime, systemContext, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import type { LoadedProposal } from "../proposals/kind";
import { kindOf } from "../proposals/kinds";
import { proposalLock } from "../proposals/refresh";
import { changeProposal, moveProposal } from "../proposals/store";
import { requestScan } from "../scan/request-scan";
import { emissionSteps } from "./emission-steps";
import { LIVE_STATUSES, NeedsInput, type OperationType, Pending, type Step, Superseded } from "./operation";
import { proposalSteps } from "./proposal-steps";

const MOST_ATTEMPTS = 3;
const FIRST_RETRY_MS = 1000;
const PENDING_RETRY_MS = 10_000;
const LIVE = { status: { in: LIVE_STATUSES } };

const include = {
  workspace: true,
  proposal: { include: { items: { orderBy: { position: "asc" } } } },
  delivery: true,
} as const;
type LoadedOperation = Prisma.OperationGetPayload<{ include: typeof include }>;

export function stepsOf(operation: Operation, proposal: LoadedProposal | null): Step[] {
  if (operation.deliveryId) return emissionSteps(operation.deliveryId);
  return proposal ? proposalSteps(operation.type as OperationType, proposal) : [];
}

/** False when the operation has been superseded meanwhile. */
async function update(
  { db }: Runtime,
  { id }: Operation,
  data: Prisma.OperationUpdateManyMutationInput,
): Promise<boolean> {
  return (await db.operation.updateMany({ where: { id, ...LIVE }, data })).count > 0;
}

async function giveUp(ctx: WorkspaceContext, operation: LoadedOperation, step: Step, error: unknown): Promise<void> {
  const needsInput = error instanceof NeedsInput;
  const cause = storableText(messageOf(error));
  const proposalId = operation.proposalId ?? operation.delivery?.proposalId;
  const proposal = proposalId ? await ctx.db.proposal.findUnique({ where: { id: proposalId } }) : null;
  const summary = needsInput ? cause : `"${step.label}" failed ${MOST_ATTEMPTS} times`;

  if (proposal && !(needsInput && error.isQuiet)) {
    // The log may be the very thing that cannot be reached. The failure is shown in Winnow either way.
    await kindOf(proposal)
      .escalate(ctx, proposal, {
        isRepeatedFailure: !needsInput,
        summary: needsInput ? summary : `${summary} in Winnow's proposal ${proposal.number}.`,
      })
      .catch((err: unknown) => ctx.log.warn({ err }, "The escalation could not be logged"));
  }
  const data = { status: "failed", error: cause, attempts: { increment: 1 } };
  const entry = {
    action: "delivery.failed",
    summary: needsInput ? summary : `${summary}: ${cause}`,
    proposalNumber: proposal?.number,
  };
  if (!proposal) {
    if (await update(ctx, operation, data)) await recordActivity(ctx.db, ctx, entry);
    return;
  }
  await changeProposal(ctx, proposal.number, async (tx, current) => {
    if ((await tx.operation.updateMany({ where: { id: operation.id, ...LIVE }, data })).count === 0) return;
    await recordActivity(tx, ctx, entry);
    if (!["draft", "approved", "applying"].includes(current.state)) return;
    await moveProposal(tx, current, needsInput && current.state === "draft" ? "needs_input" : "failed", cause);
  });
}

async function handleFailure(
  ctx: WorkspaceContext,
  operation: LoadedOperation,
  step: Step,
  error: unknown,
): Promise<void> {
  const later = (delay: number): Date => new Date(ctx.now().getTime() + delay);
  const cause = storableText(messageOf(error));
  const attempts = operation.attempts + 1;
  if (error instanceof Superseded) {
    await update(ctx, operation, { status: "superseded" });
  } else if (error instanceof Pending) {
    await update(ctx, operation, { status: "waiting", error: cause, runAfter: later(PENDING_RETRY_MS) });
  } else if (error instanceof NeedsInput || attempts >= MOST_ATTEMPTS) {
    await giveUp(ctx, operation, step, error);
  } else {
    ctx.log.warn({ err: error, step: step.name, attempts }, "A step failed, and will be tried again");
    const runAfter = later(FIRST_RETRY_MS * attempts);
    await update(ctx, operation, { status: "queued", error: cause, attempts, runAfter });
    await ctx.jobs.send("operation", operation.id, FIRST_RETRY_MS * attempts);
  }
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
    if (await update(ctx, operation, { status: "done", step: null })) await requestScan(ctx, "push");
    return false;
  }
  if (!(await update(ctx, operation, { status: "running", step: step.name }))) return false;
  try {
    await step.run(ctx);
  } catch (error) {
    await handleFailure(ctx, operation, step, error);
    return false;
  }
  return update(ctx, operation, { doneSteps: { push: step.name }, attempts: 0, error: null });
}

export async function runOperation(runtime: Runtime, id: string): Promise<void> {
  const operation = await runtime.db.operation.findUnique({ where: { id }, include: { delivery: true } });
  if (!operation) return;
  // An emission shares its proposal's lock, so that it cannot overtake the hand-over.
  const subject = operation.proposalId ?? operation.delivery?.proposalId ?? operation.deliveryId ?? id;
  await runtime.locks.withLock(proposalLock(subject), async () => {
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
