import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asNumber } from "../fields";
import { nextResultsVersion } from "./catalogue";

/** For results that were sent by mistake. It is an admin's to do, since a run may be what refuses a removal. */
export async function deleteRun(ctx: WorkspaceContext, number: string | number): Promise<void> {
  authorize(ctx, "administer");
  await ctx.db.$transaction(async (tx) => {
    await nextResultsVersion(tx, ctx);
    const where = { workspaceId: ctx.workspace.id, number: asNumber(number) };
    const { id, repository, commit, job, total, failed } = found(
      await tx.run.findFirst({ where, omit: { columns: true } }),
      "That run",
    );
    await tx.run.delete({ where: { id }, select: { id: true } });
    await recordActivity(tx, ctx, {
      action: "results.deleted",
      summary: `Deleted run #${where.number}`,
      detail: { repository, commit, job, total, failed },
    });
  });
}
