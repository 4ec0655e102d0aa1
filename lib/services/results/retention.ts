import type { Workspace } from "@/lib/adapters/database/client";
import { plural } from "@/lib/formats/text";
import { DAY_MS } from "@/lib/formats/time";
import { recordActivity } from "../activity/record";
import { settingsOf } from "../config/layers";
import { type Runtime, systemContext, type WorkspaceContext } from "../context";
import { nextResultsVersion } from "./catalogue";

const RUNS_PER_TRANSACTION = 50;
/** The rest wait for the next tick, so that its other duties are not held up. */
const MOST_RUNS_PER_TICK = 1000;

/** On the first moment of a day, so that runs go in one sweep a day and not one by one. */
export function retentionCutoff(ctx: WorkspaceContext): Date {
  const today = Math.floor(ctx.now().getTime() / DAY_MS);
  return new Date((today - settingsOf(ctx.workspace).results_retention_days) * DAY_MS);
}

/** Their failures and receipts go with them. Tests stay, since their ids are never reused. */
export async function expireRuns(runtime: Runtime, workspace: Workspace): Promise<void> {
  const ctx = systemContext(runtime, workspace);
  const where = { workspaceId: workspace.id, storedAt: { lt: retentionCutoff(ctx) } };
  const old = await ctx.db.run.findMany({
    where,
    select: { id: true },
    orderBy: { number: "asc" },
    take: MOST_RUNS_PER_TICK,
  });
  for (let start = 0; start < old.length; start += RUNS_PER_TRANSACTION) {
    const ids = old.slice(start, start + RUNS_PER_TRANSACTION).map(({ id }) => id);
    await ctx.db.$transaction(async (tx) => {
      await nextResultsVersion(tx, ctx);
      // A shard may have joined one since it was listed.
      const { count } = await tx.run.deleteMany({ where: { ...where, id: { in: ids } } });
      const days = plural(settingsOf(workspace).results_retention_days, "day");
      const summary = `Deleted ${plural(count, "run")} stored more than ${days} ago`;
      if (count > 0) await recordActivity(tx, ctx, { action: "results.expired", summary });
    });
  }
}
