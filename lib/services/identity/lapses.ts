import type { Lapse } from "@/lib/engines/identity/lapse";
import type { WorkspaceContext } from "../context";

/** By test id: those that left the code, and those that it skips. A test that continues as another has none. */
export async function readLapses(ctx: WorkspaceContext): Promise<Map<number, Lapse>> {
  const rows = await ctx.db.$queryRaw<{ id: number; lapse: Lapse }[]>`
    SELECT id, lapse FROM "TestCase" WHERE "workspaceId" = ${ctx.workspace.id} AND lapse IS NOT NULL`;
  return new Map(rows.map(({ id, lapse }) => [id, lapse]));
}
