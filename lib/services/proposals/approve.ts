import { z } from "zod";
import { type Approval, fromJson, toJson } from "@/lib/adapters/database/client";
import { approvalBlocker, type Blocker } from "@/lib/engines/review/approval";
import type { StackOffer } from "@/lib/engines/review/stack";
import type { Settings } from "@/lib/formats/config";
import { recordActivity } from "../activity/record";
import { settingsOf } from "../config/layers";
import { authorize, requireUser, type WorkspaceContext } from "../context";
import { createOperation } from "../delivery/operation";
import { parseInput, ServiceError } from "../errors";
import type { Assessment, LoadedProposal } from "./kind";
import { kindOf } from "./kinds";
import { isOverLimit, stackOfferOf } from "./layers";
import { changeProposal, moveProposal, stateOf, stateOfItem } from "./store";

export const approvalsNeeded = (ctx: WorkspaceContext): number =>
  settingsOf(ctx.workspace).require_second_approver ? 2 : 1;

export function blockerOf(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  assessment: Assessment,
  { approvals, stack, awaited }: { approvals: Approval[]; stack: StackOffer | null; awaited?: string | null },
): Blocker | null {
  const isMine = ({ userId }: Approval): boolean => ctx.actor.type === "user" && userId === ctx.actor.id;
  return approvalBlocker({
    grant: ctx.grant,
    state: stateOf(proposal),
    itemStates: proposal.items.map((item) => stateOfItem(item, assessment)),
    hasApprovedThisRevision: approvalsNeeded(ctx) > 1 && approvals.some(isMine),
    isTooLarge: isOverLimit(proposal, assessment),
    settings: fromJson<Settings>(proposal.settings),
    stack,
    awaited,
  });
}

const approveInput = z.object({ revision: z.int() });

/** Approves exactly the revision that the reviewer saw. With enough approvals, delivery starts. */
export async function approve(ctx: WorkspaceContext, number: string | number, input: unknown): Promise<void> {
  authorize(ctx, "review");
  const user = requireUser(ctx);
  const { revision } = parseInput(approveInput, input);

  const operationId = await changeProposal(ctx, number, async (tx, proposal) => {
    const key = { proposalId: proposal.id, revision };
    const earlier = await tx.approval.findMany({ where: key });
    const assessment = kindOf(proposal).assess(proposal);
    const stack = stackOfferOf(proposal, assessment);
    const awaited = await kindOf(proposal).awaited?.(tx, proposal);
    const blocker = blockerOf(ctx, proposal, assessment, { approvals: earlier, stack, awaited });
    if (revision !== proposal.revision && blocker?.code !== "state") {
      throw new ServiceError(
        "conflict",
        "The proposal has changed since you looked at it. Review the change, then approve again.",
      );
    }
    if (blocker) throw new ServiceError("blocked", blocker.message);

    const approval = {
      ...key,
      userId: user.id,
      userName: user.name,
      base: toJson(proposal.base),
      createdAt: ctx.now(),
    };
    const { count } = await tx.approval.createMany({ data: [approval], skipDuplicates: true });
    const refusals = [...assessment.items.values()].flatMap((item) => item.refusals);
    const detail = { revision, base: proposal.base, refusals };
    await recordActivity(tx, ctx, {
      action: "review.approved",
      summary: `Approved revision ${revision}`,
      proposalNumber: proposal.number,
      detail,
    });
    if (earlier.length + count < approvalsNeeded(ctx)) return null;

    // Kept, so that a later change of the limits cannot split the change another way halfway through its delivery.
    const layers = stack?.isChosen ? stack.layers.map(({ items }) => items) : [];
    await tx.proposal.update({ where: { id: proposal.id }, data: { layers } });
    await moveProposal(tx, proposal, "approved");
    return createOperation(tx, ctx, { type: "deliver", proposalId: proposal.id });
  });
  if (operationId) await ctx.jobs.send("operation", operationId);
}
