import type { Prisma } from "@/lib/adapters/database/client";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asNumber } from "../fields";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";

export interface ActivityRow {
  id: number;
  at: Date;
  actorType: string;
  actorName: string;
  action: string;
  summary: string;
  proposalNumber: number | null;
}

const select = {
  id: true,
  at: true,
  actorType: true,
  actorName: true,
  action: true,
  summary: true,
  proposalNumber: true,
};

export async function listActivity(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<ActivityRow>> {
  authorize(ctx, "read");
  const { area, actor, proposal } = query.filters;
  const where: Prisma.ActivityWhereInput = {
    workspaceId: ctx.workspace.id,
    action: area ? { startsWith: `${area}.` } : undefined,
    actorType: actor,
    proposalNumber: proposal ? asNumber(proposal) : undefined,
    AND: searching(query, ["summary", "actorName", "action"]),
  };
  const orderBy = ordering<Prisma.ActivityOrderByWithRelationInput>(
    query,
    { at: "id", actor: "actorName", action: "action" },
    [{ id: "desc" }],
  );
  return paged(query, ctx.db.activity.count({ where }), (range) =>
    ctx.db.activity.findMany({ where, orderBy, select, ...range }),
  );
}

export async function getActivityEntry(ctx: WorkspaceContext, id: string): Promise<ActivityRow & { detail: unknown }> {
  authorize(ctx, "read");
  const where = { workspaceId: ctx.workspace.id, id: asNumber(id) };
  return found(await ctx.db.activity.findFirst({ where, select: { ...select, detail: true } }), "That entry");
}
