import { currentId } from "@/lib/engines/health/history";
import type { WorkspaceContext } from "../context";
import { readLapses } from "../identity/lapses";
import { knownTests } from "../results/catalogue";
import type { HeldTest } from "./store";

/** Returns a function that says how a quarantined test has gone, if it has. */
export async function readDepartures(
  ctx: WorkspaceContext,
  open: HeldTest[],
): Promise<(held: HeldTest) => "removed" | "left_code" | null> {
  const workspaceId = ctx.workspace.id;
  const [tests, lapses] = [await knownTests(ctx), await readLapses(ctx)];
  const merged = await ctx.db.mergedTest.findMany({
    where: { workspaceId, recordedAt: { gte: open[0]?.quarantine.startedAt } },
    select: { how: true, resultIds: true, recordedAt: true },
    orderBy: { mergedAt: "asc" },
  });
  // What these removed is recorded with their event, which may come after the scan has seen a test go.
  const awaitingEvent = await ctx.db.delivery.findMany({ where: { workspaceId, state: "merged" } });

  return ({ quarantine: { startedAt, wasInCode }, test }) => {
    const last = merged.findLast(({ resultIds }) => resultIds.some((id) => currentId(tests, id) === test.id));
    if (last && last.how !== "restored" && last.recordedAt >= startedAt) return "removed";
    const lapse = lapses.get(test.id);
    if (lapse?.kind !== "removed") return null;
    // One that had already left the default branch was quarantined for the branches that still run it.
    if (!wasInCode && new Date(lapse.change?.date ?? 0) < startedAt) return null;
    return awaitingEvent.some(({ mergeCommit }) => mergeCommit === lapse.change?.commit) ? "removed" : "left_code";
  };
}
