import { plural } from "@/lib/formats/text";
import { denial, type Grant } from "./permissions";
import { type ItemState, type ProposalState, REVIEWABLE_STATES } from "./proposal";
import type { SizeLimits, StackOffer } from "./stack";

export interface ApprovalFacts {
  grant: Grant;
  state: ProposalState;
  itemStates: ItemState[];
  hasApprovedThisRevision: boolean;
  /** What the proposal's kind waits for, such as evidence that is still being gathered. */
  awaited?: string | null;
  isTooLarge: boolean;
  settings: SizeLimits;
  /** Null for a change that is small enough, or whose kind cannot be stacked. */
  stack: StackOffer | null;
}

export interface Blocker {
  code: "role" | "state" | "undecided" | "awaited" | "too_large" | "second_approver";
  message: string;
}

/** The review screen shows this beside the button, and the service refuses with it. */
export function approvalBlocker(facts: ApprovalFacts): Blocker | null {
  const denied = denial(facts.grant, "review");
  if (denied) return { code: "role", message: denied };
  if (!REVIEWABLE_STATES.includes(facts.state)) return { code: "state", message: "This proposal is not in review." };
  const undecided = facts.itemStates.filter((state) => state === "undecided").length;
  if (undecided > 0) {
    // What the proposal waits for comes first, since it can change the items.
    const left = `${plural(undecided, "item still needs", "items still need")} a decision.`;
    return { code: "undecided", message: facts.awaited ? `${facts.awaited} ${left}` : left };
  }
  if (facts.awaited) return { code: "awaited", message: facts.awaited };
  if (facts.stack?.isChosen && facts.stack.obstacle) return { code: "too_large", message: facts.stack.obstacle };
  if (!facts.stack && facts.settings.stacked_pr === "on" && facts.isTooLarge) {
    return { code: "too_large", message: "This change is over the workspace's size limit. Make it smaller first." };
  }
  if (facts.hasApprovedThisRevision) {
    return { code: "second_approver", message: "You have approved this revision. It waits for a second person." };
  }
  return null;
}
