import type { Settings } from "@/lib/formats/config";
import { plural } from "@/lib/formats/text";
import { denial, type Grant } from "./permissions";
import { type ItemState, type ProposalState, REVIEWABLE_STATES } from "./proposal";

export interface ChangeSize {
  files: number;
  lines: number;
}

export interface ApprovalFacts {
  grant: Grant;
  state: ProposalState;
  itemStates: ItemState[];
  hasApprovedThisRevision: boolean;
  size: ChangeSize;
  settings: SizeLimits;
}

export interface Blocker {
  code: "role" | "state" | "undecided" | "too_large" | "second_approver";
  message: string;
}

type SizeLimits = Pick<Settings, "stacked_pr" | "stacked_pr_loc" | "stacked_pr_files">;

export function isTooLarge(size: ChangeSize, limits: SizeLimits): boolean {
  return limits.stacked_pr !== "off" && (size.lines >= limits.stacked_pr_loc || size.files >= limits.stacked_pr_files);
}

/** The review screen shows this beside the button, and the service refuses with it. */
export function approvalBlocker(facts: ApprovalFacts): Blocker | null {
  const denied = denial(facts.grant, "review");
  if (denied) return { code: "role", message: denied };
  if (!REVIEWABLE_STATES.includes(facts.state)) return { code: "state", message: "This proposal is not in review." };
  const undecided = facts.itemStates.filter((state) => state === "undecided").length;
  if (undecided > 0)
    return { code: "undecided", message: `${plural(undecided, "item still needs", "items still need")} a decision.` };
  if (facts.settings.stacked_pr === "on" && isTooLarge(facts.size, facts.settings)) {
    return { code: "too_large", message: "This change is over the workspace's size limit. Make it smaller first." };
  }
  if (facts.hasApprovedThisRevision) {
    return { code: "second_approver", message: "You have approved this revision. It waits for a second person." };
  }
  return null;
}
