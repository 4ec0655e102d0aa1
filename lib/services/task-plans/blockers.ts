import type { ProposalItem } from "@/lib/adapters/database/client";
import type { Decision } from "@/lib/engines/review/proposal";
import { plural, shorten } from "@/lib/formats/text";
import { ServiceError } from "../errors";
import type { LoadedProposal } from "../proposals/kind";
import { fileRefusals } from "./assess";
import { basisOf, requestOf } from "./basis";
import { evidenceOf } from "./items";
import { outcomeOf } from "./outcome";

/** Why the plan cannot be approved, however its items are decided. */
export function obstacleTo(proposal: LoadedProposal): string | null {
  if (proposal.basis === null) return null;
  const outcome = outcomeOf(proposal);
  const { plan, standing, schedule, openMisses } = outcome;
  const [refusal] = fileRefusals(requestOf(proposal).path, basisOf(proposal), outcome);
  if (refusal) return `${refusal.reason}. ${refusal.remedy}`;
  if (plan.tasks.length === 0) return "No task is left. Decline the plan instead.";

  const misses = plural(openMisses.length, "miss", "misses");
  if (standing === "bounced") return `The plan bounced with ${misses}. Mend it, or submit it again.`;
  if (standing === "needs_decision")
    return `The plan bounced again, with ${misses}. Mend it, go on and say why, or decline it.`;
  if (standing === "stale") return `Commits since the plan was made cause ${misses}. Redo the plan, or go on.`;
  // No ruling can make these runnable.
  if (schedule.unscheduled.length > 0)
    return `No wave can hold ${shorten(schedule.unscheduled.join(", "), 100)}. Mend the dependencies.`;
  const question = plan.openQuestions.find(({ isBlocking, answer }) => isBlocking && !answer);
  return question ? `A blocking question needs an answer: ${shorten(question.question, 200)}` : null;
}

/** Refuses the decisions that would mean nothing. */
export function checkDecision(proposal: LoadedProposal, item: ProposalItem, decision: Decision): void {
  const evidence = evidenceOf(item);
  if (decision === "undecided" || evidence.type === "task") return;
  if (evidence.type === "plan")
    throw new ServiceError("blocked", "The plan as a whole is approved or declined, and takes no decision of its own.");
  const question = outcomeOf(proposal).written.openQuestions[evidence.index];
  if (!question || question.answer) return;
  if (decision === "accepted" && !question.proposedDefault)
    throw new ServiceError("blocked", "This question proposes no default. Write an answer.");
  if (decision === "rejected" && question.isBlocking)
    throw new ServiceError("blocked", "A blocking question needs an answer. Accept its default, or write one.");
}
