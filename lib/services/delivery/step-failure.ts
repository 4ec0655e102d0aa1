import { type Delivery, type Operation, storableText } from "@/lib/adapters/database/client";
import { isForgeBusy } from "@/lib/adapters/forge/errors";
import { messageOf } from "@/lib/formats/problem";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import { kindOf } from "../proposals/kinds";
import { changeProposal, moveProposal } from "../proposals/store";
import { NeedsInput, Pending, type Step, Superseded, updateOperation } from "./operation";

const MOST_ATTEMPTS = 3;
const FIRST_RETRY_MS = 1000;
const PENDING_RETRY_MS = 10_000;

type FailedOperation = Operation & { delivery: Delivery | null };

async function giveUp(ctx: WorkspaceContext, operation: FailedOperation, step: Step, error: unknown): Promise<void> {
  const needsInput = error instanceof NeedsInput;
  const cause = storableText(messageOf(error));
  const proposalId = operation.proposalId ?? operation.delivery?.proposalId;
  const proposal = proposalId ? await ctx.db.proposal.findUnique({ where: { id: proposalId } }) : null;
  const summary = needsInput ? cause : `"${step.label}" failed ${MOST_ATTEMPTS} times`;

  if (proposal && !(needsInput && error.isQuiet)) {
    await kindOf(proposal).escalate?.(ctx, proposal, {
      isRepeatedFailure: !needsInput,
      summary: needsInput ? summary : `${summary} in Winnow's proposal ${proposal.number}.`,
    });
  }
  const data = { status: "failed", error: cause, attempts: { increment: 1 } };
  const entry = {
    action: "delivery.failed",
    summary: needsInput ? summary : `${summary}: ${cause}`,
    proposalNumber: proposal?.number,
  };
  if (!proposal) {
    if (await updateOperation(ctx.db, operation, data)) await recordActivity(ctx.db, ctx, entry);
    return;
  }
  await changeProposal(ctx, proposal.number, async (tx, current) => {
    if (!(await updateOperation(tx, operation, data))) return;
    await recordActivity(tx, ctx, entry);
    if (!["draft", "approved", "applying"].includes(current.state)) return;
    await moveProposal(tx, current, needsInput && current.state === "draft" ? "needs_input" : "failed", cause);
  });
}

/** Decides what follows a step that threw: another attempt, a wait, or a person. */
export async function handleFailure(
  ctx: WorkspaceContext,
  operation: FailedOperation,
  step: Step,
  error: unknown,
): Promise<void> {
  const later = (delay: number): Date => new Date(ctx.now().getTime() + delay);
  const cause = storableText(messageOf(error));
  const attempts = operation.attempts + 1;
  if (error instanceof Superseded) {
    await updateOperation(ctx.db, operation, { status: "superseded" });
  } else if (error instanceof Pending) {
    await updateOperation(ctx.db, operation, { status: "waiting", error: cause, runAfter: later(PENDING_RETRY_MS) });
  } else if (isForgeBusy(error)) {
    await updateOperation(ctx.db, operation, { status: "waiting", error: cause, runAfter: error.retryAt });
  } else if (error instanceof NeedsInput || attempts >= MOST_ATTEMPTS) {
    await giveUp(ctx, operation, step, error);
  } else {
    ctx.log.warn({ err: error, step: step.name, attempts }, "A step failed, and will be tried again");
    const runAfter = later(FIRST_RETRY_MS * attempts);
    await updateOperation(ctx.db, operation, { status: "queued", error: cause, attempts, runAfter });
    await ctx.jobs.send("operation", operation.id, FIRST_RETRY_MS * attempts);
  }
}
