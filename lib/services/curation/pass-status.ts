import type { ProposalState } from "@/lib/engines/review/proposal";
import { authorize, type WorkspaceContext, workspaceUrl } from "../context";
import { loadProposal, stateOf } from "../proposals/store";
import { assessPass } from "./assess";

/** As the HTTP API and the command line give it. */
export interface PassStatus {
  number: number;
  url: string;
  task: string | null;
  state: ProposalState;
  state_reason: string | null;
  items: number;
  refused: number;
}

export async function getPassStatus(ctx: WorkspaceContext, number: string | number): Promise<PassStatus> {
  // Whoever may start a pass may see how its drafting went.
  authorize(ctx, "scopes" in ctx.grant && ctx.grant.scopes.includes("draft") ? "draft" : "read");
  const proposal = await loadProposal(ctx.db, ctx, number);
  return {
    number: proposal.number,
    url: `${workspaceUrl(ctx)}/proposals/${proposal.number}`,
    task: proposal.task,
    state: stateOf(proposal),
    state_reason: proposal.stateReason,
    items: proposal.items.length,
    refused: [...assessPass(proposal).items.values()].filter(({ isRefused }) => isRefused).length,
  };
}
