export const PROPOSAL_STATES = [
  "draft",
  "in_review",
  "approved",
  "applying",
  "pr_open",
  "merged",
  "emitted",
  "needs_input",
  "stale",
  "declined",
  "failed",
] as const;
export type ProposalState = (typeof PROPOSAL_STATES)[number];

export type Decision = "undecided" | "accepted" | "rejected";

export interface Refusal {
  code: string;
  reason: string;
  /** What would lift it. */
  remedy: string;
}

/** The code for an item that only clashes with another. It blocks like a refusal, but is not reported as one. */
export const OVERLAP = "overlap";

/** Where an item stands in the review. */
export const ITEM_STATES = ["undecided", "suggested", "accepted", "rejected", "refused", "kept"] as const;
export type ItemState = (typeof ITEM_STATES)[number];

const NEXT_STATES: Record<ProposalState, ProposalState[]> = {
  draft: ["in_review", "needs_input", "failed", "declined"],
  needs_input: ["draft", "in_review", "failed", "declined"],
  in_review: ["approved", "declined"],
  stale: ["approved", "declined"],
  approved: ["applying", "failed"],
  // A pass that changes nothing has no pull request, and ends as soon as its task is handed over.
  applying: ["pr_open", "emitted", "stale", "failed", "declined"],
  failed: ["draft", "approved", "declined"],
  // A stack ends when its last open layer is closed, if an earlier one has merged.
  pr_open: ["merged", "emitted", "declined"],
  merged: ["emitted"],
  emitted: [],
  // A closed pull request can be reopened and merged on its forge.
  declined: ["merged"],
};

export const canMove = (from: ProposalState, to: ProposalState): boolean => NEXT_STATES[from].includes(to);

export const REVIEWABLE_STATES: ProposalState[] = ["in_review", "stale"];
/** Approved, and not yet on the default branch. */
export const IN_FLIGHT_STATES: ProposalState[] = ["approved", "applying", "pr_open"];
/** Until its delivery has checked it against the latest commits, an approval may still turn out stale. */
export const SETTLED_STATES: ProposalState[] = ["pr_open", "merged", "emitted"];
export const FINISHED_STATES: ProposalState[] = ["emitted", "declined"];

/** Where a delivered proposal stands, given the states of its pull requests. */
export function stateAfterDelivery(deliveries: string[]): ProposalState {
  if (deliveries.includes("open")) return "pr_open";
  if (deliveries.includes("merged")) return "merged";
  return deliveries.every((state) => state === "closed") ? "declined" : "emitted";
}

export function itemState(
  item: { decision: Decision; isOptional: boolean },
  { isRefused, isKept }: { isRefused?: boolean; isKept?: boolean } = {},
): ItemState {
  if (isKept) return "kept";
  if (item.decision === "rejected") return "rejected";
  if (isRefused) return "refused";
  return item.decision === "undecided" && item.isOptional ? "suggested" : item.decision;
}
