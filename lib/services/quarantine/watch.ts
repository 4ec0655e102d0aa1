import type { Workspace } from "@/lib/adapters/database/client";
import { type Ending, isNeglect, lapseOf } from "@/lib/engines/health/quarantine";
import { recordActivity } from "../activity/record";
import { settingsOf } from "../config/layers";
import { type Runtime, systemContext, type WorkspaceContext } from "../context";
import { readDepartures } from "./departure";
import { escalate } from "./escalate";
import { possibleOwners } from "./owners";
import { endQuarantine, type HeldTest, openQuarantines, quoted, withQuarantineLock } from "./store";

function releaseOwner(ctx: WorkspaceContext, { quarantine: { id, ownerName }, test }: HeldTest): Promise<void> {
  return ctx.db.$transaction(async (tx) => {
    await tx.quarantine.update({ where: { id }, data: { ownerId: null, ownerName: null } });
    await recordActivity(tx, ctx, {
      action: "quarantine.changed",
      summary: `The quarantine of ${quoted(test)} needs an owner, since ${ownerName} is no longer a member`,
      test: test.id,
    });
  });
}

/** Brings the open quarantines in line with the code and the members. */
async function reconcile(ctx: WorkspaceContext): Promise<void> {
  const members = new Set((await possibleOwners(ctx)).map(({ id }) => id));
  const seen = new Set<number>();
  const open = await openQuarantines(ctx);
  const departureOf = await readDepartures(ctx, open);
  for (const held of open) {
    const { quarantine, test } = held;
    const ending: Ending | null = seen.has(test.id) ? "joined" : departureOf(held);
    seen.add(test.id);
    if (ending) await ctx.db.$transaction((tx) => endQuarantine(tx, ctx, held, ending));
    else if (quarantine.ownerId && !members.has(quarantine.ownerId)) await releaseOwner(ctx, held);
    if (test.place && !quarantine.wasInCode)
      await ctx.db.quarantine.update({ where: { id: quarantine.id }, data: { wasInCode: true } });
  }
}

/** Ends the quarantines whose tests have gone, and escalates those that were neglected. */
export async function watchQuarantines(runtime: Runtime, workspace: Workspace): Promise<void> {
  const ctx = systemContext(runtime, workspace);
  if ((await ctx.db.quarantine.count({ where: { workspaceId: workspace.id, endedAt: null } })) === 0) return;
  await withQuarantineLock(ctx, () => reconcile(ctx));
  for (const { quarantine } of await openQuarantines(ctx)) {
    const { id, fixBy, proposalNumber, bugUrl, retryAt } = quarantine;
    const lapse = lapseOf(quarantine, ctx.now(), settingsOf(workspace).sprint_days);
    if (!isNeglect(lapse) || (proposalNumber && bugUrl) || (retryAt && retryAt > ctx.now())) continue;
    const fault = lapse === "past_date" ? `is past its fix-by date, ${fixBy}` : "has had no owner after a sprint";
    await escalate(ctx, id, `Its quarantine ${fault}.`);
  }
}
