import { fromJson, type Proposal, type Transaction } from "@/lib/adapters/database/client";
import { commandsBlock } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import type { WorkspaceContext } from "../context";
import { LIVE, type Step } from "../delivery/operation";
import { UNDER_WAY } from "../lease";
import { isScriptTest, requestStryker } from "../proof/request";
import { requireTarget } from "../proposals/target";
import { basisOf, requestOf } from "./basis";

/** What a mutation run for the plan is about. */
export async function subjectOf(ctx: WorkspaceContext, proposal: Proposal) {
  return {
    repository: await requireTarget(ctx, proposal),
    commit: fromJson<{ code?: string }>(proposal.base).code ?? "",
    targets: basisOf(proposal)?.paths ?? [],
  };
}

export async function canRunStryker(ctx: WorkspaceContext, proposal: Proposal): Promise<boolean> {
  const hasScripts = basisOf(proposal)?.paths.some(isScriptTest) ?? false;
  return hasScripts && !commandsBlock(await commandSettingsOf(ctx, proposal.repository ?? ""));
}

/** The review starts at once, and its evidence follows. */
export const proveStep = (proposal: Proposal): Step => ({
  name: "prove",
  label: "Look for proof",
  async run(ctx) {
    if (proposal.state !== "in_review") return;
    if (!basisOf(proposal)?.proof && (await canRunStryker(ctx, proposal)))
      await requestStryker(ctx, { ...(await subjectOf(ctx, proposal)), proposalNumber: proposal.number });
    if (requestOf(proposal).autoApprovedBy) await ctx.jobs.send("tick", "all");
  },
});

export async function awaitedProof(tx: Transaction, proposal: Proposal): Promise<string | null> {
  const { id, workspaceId, repository } = proposal;
  const commit = fromJson<{ code?: string }>(proposal.base).code;
  const where = { workspaceId, repository: repository ?? "", status: { in: UNDER_WAY } };
  const runs = await tx.mutationRun.findMany({ where, select: { commit: true, proposalNumber: true, targets: true } });
  const paths = basisOf(proposal)?.paths ?? [];
  const isOurs = (run: (typeof runs)[number]): boolean =>
    run.proposalNumber === proposal.number ||
    (run.commit === commit && run.targets.some((path) => paths.includes(path)));
  if (runs.some(isOurs)) return "Stryker is still running. Wait for its proof, or cancel it to go on without.";
  const drafting = await tx.operation.count({
    where: { proposalId: id, type: "draft", ...LIVE, NOT: { doneSteps: { has: "prove" } } },
  });
  return drafting > 0 ? "Winnow is still looking for proof." : null;
}
