import { progressOf, returnObstacle } from "@/lib/engines/health/quarantine";
import { authorize, SYSTEM, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { DECLINABLE_STATES, withdrawProposal } from "../proposals/decline";
import { changeProposal, stateOf } from "../proposals/store";
import { endQuarantine, requireOpenQuarantine, withQuarantineLock } from "./store";
import { historySince } from "./view";

/** Only Winnow's own draft. A person's proposal, which a quarantine may have come to share, has reasons of its own. */
async function withdrawRemoval(ctx: WorkspaceContext, number: number): Promise<void> {
  const operationId = await changeProposal(ctx, number, async (tx, proposal) =>
    proposal.createdBy === SYSTEM.name && DECLINABLE_STATES.includes(stateOf(proposal))
      ? withdrawProposal(tx, ctx, proposal, "Withdrawn, since the test has returned from quarantine")
      : null,
  );
  if (operationId) await ctx.jobs.send("operation", operationId);
}

/** From then on its failures fail the build again. */
export async function returnFromQuarantine(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "review");
  await withQuarantineLock(ctx, async () => {
    const held = await requireOpenQuarantine(ctx, id);
    const { startedAt, proposalNumber } = held.quarantine;
    const progress = progressOf(await historySince(ctx, [held]), held.test.id, startedAt);
    const obstacle = returnObstacle(progress);
    if (obstacle) throw new ServiceError("blocked", obstacle);
    await ctx.db.$transaction((tx) => endQuarantine(tx, ctx, held, "returned", progress.cleanRuns));
    if (proposalNumber) await withdrawRemoval(ctx, proposalNumber);
  });
}
