import type { Proposal, Transaction } from "@/lib/adapters/database/client";
import { wordingOf } from "@/lib/engines/harness/apply/questions";
import { MOST_REPAIRS, type Run, STATUS_LABELS } from "@/lib/engines/harness/apply/run";
import { recordActivity } from "../../activity/record";
import type { WorkspaceContext } from "../../context";
import { LIVE } from "../../delivery/operation";
import { proposalLock } from "../../proposals/store";

/** Records the repair, the question or the ending that a step or an answer led to. */
export async function recordProgress(
  tx: Transaction,
  ctx: WorkspaceContext,
  { number }: Proposal,
  before: Run,
  { repairs, question, asked, ending, fault }: Run,
): Promise<void> {
  const record = (action: string, summary: string, detail: object): Promise<unknown> =>
    recordActivity(tx, ctx, { action: `harness.${action}`, summary, proposalNumber: number, detail });
  if (repairs.length > before.repairs.length)
    await record("repair", `Repair ${repairs.length} of ${MOST_REPAIRS}: ${repairs.at(-1)}`, { fault });
  if (question && asked > before.asked) await record("asked", wordingOf(question), { question });
  if (ending && !before.ending) await record("ended", `${STATUS_LABELS[ending.status]}. ${ending.reason}`, ending);
}

/** Under the proposal's lock, so that a delivery which is just going back to sleep does not miss it. */
export async function wakeDelivery(ctx: WorkspaceContext, { id }: Proposal): Promise<void> {
  const woken = await ctx.locks.withLock(proposalLock(id), () =>
    ctx.db.operation.updateManyAndReturn({ where: { proposalId: id, ...LIVE }, data: { runAfter: ctx.now() } }),
  );
  for (const operation of woken) await ctx.jobs.send("operation", operation.id);
}
