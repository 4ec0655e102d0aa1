import { z } from "zod";
import type { Proposal, Transaction } from "@/lib/adapters/database/client";
import type { ProposalState } from "@/lib/engines/review/proposal";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { createOperation } from "../delivery/operation";
import { parseInput, ServiceError } from "../errors";
import { textField } from "../fields";
import { changeProposal, moveProposal, stateOf } from "./store";

export const DECLINABLE_STATES: ProposalState[] = ["draft", "in_review", "stale", "needs_input", "failed"];

/** Ends the proposal, which frees its items for a later one. Returns the operation that puts its task back. */
export async function withdrawProposal(
  tx: Transaction,
  ctx: WorkspaceContext,
  proposal: Proposal,
  reason: string,
): Promise<string> {
  await moveProposal(tx, proposal, "declined", reason);
  await recordActivity(tx, ctx, { action: "review.declined", summary: reason, proposalNumber: proposal.number });
  return createOperation(tx, ctx, { type: "withdraw", proposalId: proposal.id });
}

const declineInput = z.object({ reason: textField("A reason", 1000).default("") });

export async function decline(ctx: WorkspaceContext, number: string | number, input: unknown): Promise<void> {
  authorize(ctx, "review");
  const { reason } = parseInput(declineInput, input);
  const operationId = await changeProposal(ctx, number, (tx, proposal) => {
    if (!DECLINABLE_STATES.includes(stateOf(proposal))) {
      throw new ServiceError("conflict", "This proposal is past review. To stop it, close its pull request.");
    }
    return withdrawProposal(tx, ctx, proposal, `Declined by ${ctx.actor.name}${reason && `: ${reason}`}`);
  });
  await ctx.jobs.send("operation", operationId);
}
