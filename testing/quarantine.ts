import { DAY_MS, dayOf } from "@/lib/formats/time";
import type { WorkspaceContext } from "@/lib/services/context";
import { nextResultsVersion } from "@/lib/services/results/catalogue";

export const inDays = (ctx: WorkspaceContext, days: number): string => dayOf(ctx.now().getTime() + days * DAY_MS);

/** Stores what the resolver would have found. */
export function changeTest(ctx: WorkspaceContext, id: number, data: object): Promise<unknown> {
  return ctx.db.$transaction(async (tx) =>
    tx.testCase.update({
      where: { workspaceId_id: { workspaceId: ctx.workspace.id, id } },
      data: { ...data, version: await nextResultsVersion(tx, ctx) },
    }),
  );
}
