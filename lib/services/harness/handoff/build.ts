import { fromJson } from "@/lib/adapters/database/client";
import { MOST_REPAIRS } from "@/lib/engines/harness/apply/run";
import { describeBacktest } from "@/lib/engines/health/backtest-words";
import { formatDuration } from "@/lib/formats/figures";
import { type Handoff, writeHandoff } from "@/lib/formats/handoff";
import { shortCommit } from "@/lib/formats/ids";
import { type WorkspaceContext, workspaceUrl } from "../../context";
import { backtestOf } from "../../proposals/backtest";
import type { EffectRow, LoadedProposal, ProposalKind } from "../../proposals/kind";
import { loadProposal } from "../../proposals/store";
import { assessPlan } from "../assess";
import { requestOf } from "../basis";
import { removalsOfPlan } from "../test-changes";
import { itemSections, itemsCarriedOut } from "./item-sections";
import {
  approvalsSection,
  repairsSection,
  resumeSection,
  reviewsSection,
  risksSection,
  validationSection,
} from "./run-sections";
import { type Standing, standingOf } from "./standing";

function effectFact({ label, before, after, unit, warning }: EffectRow): [string, string] {
  const [from, to] = [before, after].map((figure) => (figure !== null && unit ? formatDuration(figure) : figure));
  return [label, `${from === null ? "" : `${from} before, `}${to} after${warning ? `. ${warning}` : ""}`];
}

/** Of the items that were carried out. Where conformance has counted the tests, its count stands. */
async function countsOf(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  standing: Standing,
): Promise<Handoff["facts"]> {
  const done = new Set(itemsCarriedOut(proposal, standing).map(({ fingerprint }) => fingerprint));
  const items = proposal.items.map((item) => (done.has(item.fingerprint) ? item : { ...item, decision: "rejected" }));
  const counts = done.size > 0 ? standing.state?.ledger.counts : null;
  const rows = assessPlan({ ...proposal, items }).effect.map((row) =>
    row.label === "Tests" ? { ...row, ...counts } : row,
  );
  const backtest = await backtestOf(ctx, { removals: removalsOfPlan }, { ...proposal, items });
  return [...rows.map(effectFact), ...(backtest ? [["Backtest", describeBacktest(backtest)] as [string, string]] : [])];
}

export async function buildHandoff(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  standing: Standing,
  share?: LoadedProposal,
): Promise<Handoff> {
  const { id: proposalId, revision, number, title, repository, target } = proposal;
  const { targets, goal } = requestOf(proposal);
  const approvals = await ctx.db.approval.findMany({ where: { proposalId, revision }, orderBy: { createdAt: "asc" } });
  const commit = standing.row?.base ?? fromJson<Record<string, string>>(proposal.base)[target];
  const facts: Handoff["facts"] = [
    ["Target", `${targets.join(", ")} in ${repository}${commit ? ` at ${shortCommit(commit)}` : ""}`],
    ["Goal", goal],
    ...(await countsOf(ctx, proposal, standing)),
    ["Repairs used", `${standing.repairs.length} of ${MOST_REPAIRS}`],
  ];
  return {
    title,
    status: standing.status,
    outcome: standing.outcome,
    facts: facts.filter(([, text]) => text),
    sections: [
      ...itemSections(proposal, standing, share),
      validationSection(standing),
      reviewsSection(proposal),
      approvalsSection(proposal, standing, approvals),
      repairsSection(standing),
      risksSection(proposal, standing),
      ...(standing.status === "COMPLETE_BLOCKED" ? [resumeSection(proposal, standing)] : []),
    ],
    url: `${workspaceUrl(ctx)}/proposals/${number}/handoff`,
  };
}

/** A pull request of a stack lists its own actions, and the rest of the handoff is the whole plan's. */
export const describePlan: ProposalKind["describe"] = async (ctx, share, bodyLimit) => {
  const proposal = await loadProposal(ctx.db, ctx, share.number);
  return writeHandoff(await buildHandoff(ctx, proposal, await standingOf(ctx.db, proposal), share), bodyLimit);
};
