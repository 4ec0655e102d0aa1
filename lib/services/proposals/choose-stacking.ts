import { z } from "zod";
import { STACKINGS, type Stacking } from "@/lib/engines/review/stack";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { kindOf } from "./kinds";
import { addRevision } from "./revisions";
import { changeProposal, requireInReview } from "./store";

const SUMMARIES: Record<Stacking, string> = {
  single: "Chose one pull request",
  stack: "Chose a stack of pull requests",
  long_stack: "Allowed a stack with more pull requests than usual",
};

/** The choice is a revision, so that a second approver approves the same delivery as the first. */
export async function chooseStacking(ctx: WorkspaceContext, number: string | number, input: unknown): Promise<void> {
  authorize(ctx, "review");
  const { stacking } = parseInput(z.object({ stacking: z.enum(STACKINGS) }), input);
  await changeProposal(ctx, number, async (tx, proposal) => {
    requireInReview(proposal);
    if (!kindOf(proposal).canStack)
      throw new ServiceError("blocked", "This proposal has one fixed branch name, so it cannot be stacked.");
    if (proposal.stacking === stacking) return;
    await tx.proposal.update({ where: { id: proposal.id }, data: { stacking } });
    const revision = { action: "review.stacked", summary: SUMMARIES[stacking], changes: [], isUndoable: false };
    await addRevision(tx, ctx, proposal, revision);
  });
}
