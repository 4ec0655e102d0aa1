import type { Prisma } from "@/lib/adapters/database/client";
import type { ProposalState } from "@/lib/engines/review/proposal";
import { compareText } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import type { CommandView } from "../diagnosis/view";
import { found } from "../errors";
import { asNumber } from "../fields";
import { matching, ordering, paged, pagedList, searching, type TablePage, type TableQuery } from "../table";
import { listGotchas } from "./gotchas";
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

const GOTCHA_SORTS: Record<string, (a: GotchaView, b: GotchaView) => number> = {
  repository: (a, b) => compareText(a.repository, b.repository),
  uses: (a, b) => a.uses - b.uses,
  createdAt: (a, b) => a.createdAt.getTime() - b.createdAt.getTime(),
};

/** In memory, since the database cannot search inside a list of paths. */
export async function listGotchaPage(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<GotchaView>> {
  const { sort, isDescending, filters } = query;
  const matches = matching(query);
  const rows = (await listGotchas(ctx)).filter(
    ({ lesson, repository, paths, archivedAt }) =>
      filters.state !== (archivedAt ? "active" : "archived") &&
      matches([lesson, repository, ...paths].join("\n").toLowerCase()),
  );
  const compare = sort && Object.hasOwn(GOTCHA_SORTS, sort) ? GOTCHA_SORTS[sort] : undefined;
  if (compare) rows.sort((a, b) => compare(a, b) * (isDescending ? -1 : 1));
  return pagedList(query, rows, (row) => row);
}
