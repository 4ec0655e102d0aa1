import { currentId } from "@/lib/engines/health/history";
import type { WorkspaceContext } from "../context";
import { knownTests } from "../results/catalogue";
import type { HeldTest } from "./store";

async function wasRemoved(ctx: WorkspaceContext, { quarantine, test }: HeldTest): Promise<boolean> {
  const changes = await ctx.db.mergedTest.findMany({
    where: { workspaceId: ctx.workspace.id, recordedAt: { gte: quarantine.startedAt } },
    orderBy: { mergedAt: "asc" },
  });
  const tests = await knownTests(ctx);
  const last = changes.findLast(({ resultIds }) => resultIds.some((id) => currentId(tests, id) === test.id));
  return !!last && last.how !== "restored";
}

/** How the test has gone, if it has. */
export async function departureOf(ctx: WorkspaceContext, held: HeldTest): Promise<"removed" | "left_code" | null> {
  if (await wasRemoved(ctx, held)) return "removed";
  return held.quarantine.wasInCode && !held.test.place ? "left_code" : null;
}
