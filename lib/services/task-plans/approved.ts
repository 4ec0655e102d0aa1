import { SETTLED_STATES } from "@/lib/engines/review/proposal";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { stateOf } from "../proposals/store";
import { basisOf } from "./basis";
import { outcomeOf } from "./outcome";
import { loadTaskPlan, overviewOf } from "./overview";
import type { ApprovedPlan } from "./view";

export async function approvedPlanOf(ctx: WorkspaceContext, number: string | number): Promise<ApprovedPlan> {
  authorize(ctx, "read");
  const proposal = await loadTaskPlan(ctx, number);
  if (!SETTLED_STATES.includes(stateOf(proposal))) {
    const isOnItsWay = ["approved", "applying"].includes(proposal.state);
    throw new ServiceError("blocked", `This plan is ${isOnItsWay ? "still being delivered" : "not approved"}.`);
  }
  const { repository, path, plan, gates, schedule, rulings, settings } = overviewOf(proposal);
  return {
    ...{ proposalId: proposal.id, number: proposal.number, title: proposal.title, revision: proposal.revision },
    ...{ repository, path, plan, gates, schedule, rulings, settings },
    base: basisOf(proposal).head,
    text: outcomeOf(proposal).finalText,
  };
}
