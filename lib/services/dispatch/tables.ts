import type { Prisma } from "@/lib/adapters/database/client";
import type { ProposalState } from "@/lib/engines/review/proposal";
import { authorize, type WorkspaceContext } from "../context";
import type { CommandView } from "../diagnosis/view";
import { found } from "../errors";
import { asNumber } from "../fields";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";
import { ofProposal } from "./store";
import { readDispatchLog } from "./trace";
import type { GotchaView, TraceLine } from "./view-types";

export interface TraceHeading {
  number: number;
  title: string;
  kind: string;
  state: ProposalState;
}

export async function getTraceHeading(ctx: WorkspaceContext, number: string): Promise<TraceHeading> {
  authorize(ctx, "read");
  const select = { number: true, title: true, kind: true, state: true };
  const row = await ctx.db.proposal.findFirst({ where: ofProposal(ctx, number).proposal, select });
  return found(row, "That proposal") as TraceHeading;
}

/** The `proposal` filter says whose trace. */
export async function listTrace(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<TraceLine>> {
  authorize(ctx, "read");
  const { proposal = "", kind } = query.filters;
  const where = { ...ofProposal(ctx, proposal), kind, AND: searching(query, ["summary", "actor", "unit"]) };
  const columns = { at: "id", kind: "kind", unit: "unit", actor: "actor" };
  const orderBy = ordering<Prisma.TraceEntryOrderByWithRelationInput>(query, columns, [{ id: "asc" }]);
  return paged(
    query,
    ctx.db.traceEntry.count({ where }),
    (range) =>
      ctx.db.traceEntry.findMany({ where, orderBy, omit: { proposalId: true }, ...range }) as Promise<TraceLine[]>,
  );
}

export async function getTraceLine(
  ctx: WorkspaceContext,
  number: number,
  id: string,
): Promise<TraceLine & { log: CommandView | null }> {
  authorize(ctx, "read");
  const where = { ...ofProposal(ctx, number), id: asNumber(id) };
  const line = found(
    await ctx.db.traceEntry.findFirst({ where, omit: { proposalId: true } }),
    "That line",
  ) as TraceLine;
  return { ...line, log: line.logId ? await readDispatchLog(ctx, number, line.logId) : null };
}

/** Those in use come first, and of them the most used. */
export async function listGotchaPage(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<GotchaView>> {
  authorize(ctx, "read");
  const { state } = query.filters;
  const where: Prisma.GotchaWhereInput = {
    workspaceId: ctx.workspace.id,
    archivedAt: state === "active" ? null : state === "archived" ? { not: null } : undefined,
    OR: query.search
      ? [{ AND: searching(query, ["lesson", "repository"]) }, { paths: { has: query.search } }]
      : undefined,
  };
  const orderBy = ordering<Prisma.GotchaOrderByWithRelationInput>(
    query,
    { repository: "repository", uses: "uses", createdAt: "createdAt" },
    [{ archivedAt: { sort: "desc", nulls: "first" } }, { uses: "desc" }, { id: "desc" }],
  );
  return paged(query, ctx.db.gotcha.count({ where }), (range) =>
    ctx.db.gotcha.findMany({ where, orderBy, omit: { workspaceId: true }, ...range }),
  );
}
