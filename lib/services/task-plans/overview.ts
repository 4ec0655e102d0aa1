import { fromJson } from "@/lib/adapters/database/client";
import { denial } from "@/lib/engines/review/permissions";
import type { ProposalState } from "@/lib/engines/review/proposal";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import type { LoadedProposal } from "../proposals/kind";
import { loadProposal, stateOf } from "../proposals/store";
import { basisOf, KIND, requestOf, versionOf } from "./basis";
import { evidenceOf } from "./items";
import { bouncesOf, outcomeOf } from "./outcome";
import type { TaskPlanOverview } from "./view";

export function overviewOf(proposal: LoadedProposal): TaskPlanOverview {
  const { document, drift, head } = basisOf(proposal);
  const { text, plan, gates, schedule, standing, isOvertaken, openMisses } = outcomeOf(proposal);
  const tasks = proposal.items.flatMap((item) => {
    const evidence = evidenceOf(item);
    return evidence.type === "task" ? [[evidence.id, item.fingerprint]] : [];
  });
  return {
    ...{ text, plan, gates, schedule, standing, isOvertaken },
    repository: proposal.repository ?? "",
    path: requestOf(proposal).path,
    version: versionOf(document),
    bounces: bouncesOf(proposal),
    rulings: document.rulings.map(({ about, by, at, reason }) => ({ about, by, at, reason })),
    staleness: drift && {
      ...{ planHead: drift.planHead, head, changedFiles: drift.changedFiles },
      needsChoice: openMisses.some(({ isDrift }) => isDrift),
    },
    amendments: document.history.map(({ by, summary }) => ({ by, summary })),
    fingerprints: Object.fromEntries(tasks),
    settings: fromJson(proposal.settings),
  };
}

export async function loadTaskPlan(ctx: WorkspaceContext, number: string | number): Promise<LoadedProposal> {
  const proposal = await ctx.db.$transaction((tx) => loadProposal(tx, ctx, number));
  if (proposal.kind !== KIND) throw new ServiceError("not_found", `Proposal #${proposal.number} is not a task plan.`);
  return proposal;
}

/** The overview is null until the gates have run. */
export async function viewTaskPlan(
  ctx: WorkspaceContext,
  number: string | number,
): Promise<{ number: number; state: ProposalState; overview: TaskPlanOverview | null }> {
  // A planner that may only submit has to see why its plan bounced.
  if (denial(ctx.grant, "draft")) authorize(ctx, "read");
  const proposal = await loadTaskPlan(ctx, number);
  return { number: proposal.number, state: stateOf(proposal), overview: proposal.basis ? overviewOf(proposal) : null };
}
