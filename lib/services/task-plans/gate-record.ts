import type { Transaction } from "@/lib/adapters/database/client";
import { plural } from "@/lib/formats/text";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import type { Step } from "../delivery/operation";
import type { LoadedProposal } from "../proposals/kind";
import { basisOf } from "./basis";
import { type Outcome, outcomeOf } from "./outcome";
import type { Standing } from "./view";

const OPENINGS: Record<Standing, string> = {
  passed: "The plan passed its gates",
  bounced: "The plan bounced",
  needs_decision: "The plan bounced again, and needs a person's decision",
  stale: "The plan is stale",
  flagged: "The plan goes on with flagged misses",
};

export function summarizeGates({ gates, standing }: Outcome): string {
  const remarks = gates.flatMap(({ gate, verdict, misses }) => {
    if (verdict === "pass") return [];
    return `${gate} ${verdict === "skipped" ? "was skipped" : `has ${plural(misses.length, "miss", "misses")}`}`;
  });
  return OPENINGS[standing] + (remarks.length > 0 ? `: ${remarks.join(", ")}` : "");
}

export function recordGates(
  tx: Transaction,
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  onceKey?: string,
): Promise<void> {
  const outcome = outcomeOf(proposal);
  const gates = outcome.gates.map(({ misses, ...gate }) => ({
    ...gate,
    misses: misses.map(({ task, file, line, message, isFlagged }) => ({ task, file, line, message, isFlagged })),
  }));
  return recordActivity(tx, ctx, {
    action: outcome.openMisses.length > 0 ? "gate.failed" : "gate.passed",
    summary: summarizeGates(outcome),
    proposalNumber: proposal.number,
    detail: { revision: proposal.revision, commit: basisOf(proposal).head, gates },
    onceKey,
  });
}

export const recordGatesStep = (proposal: LoadedProposal, phase: string): Step => ({
  name: "gates",
  label: "Record the gates' outcomes",
  run: (ctx) => recordGates(ctx.db, ctx, proposal, `${proposal.id} gates ${phase}`),
});
