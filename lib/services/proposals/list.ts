import type { Prisma } from "@/lib/adapters/database/client";
import { FINISHED_STATES, type ProposalState } from "@/lib/engines/review/proposal";
import { authorize, type WorkspaceContext } from "../context";
import type { DispatchStatus } from "../dispatch/view-types";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";
import { kindOf } from "./kinds";
import { stateOf } from "./store";

export interface ProposalRow {
  number: number;
  title: string;
  kind: string;
  state: ProposalState;
  /** It had nothing to change, or its merge failed the checks. */
  endedWithoutEvent: boolean;
  dispatch: DispatchStatus | null;
  items: number;
  decided: number;
  createdBy: string;
  updatedAt: Date;
}

const SORTS = {
  number: "number",
  title: "title",
  kind: "kind",
  state: "state",
  createdBy: "createdBy",
  updatedAt: "updatedAt",
};

export async function listProposals(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<ProposalRow>> {
  authorize(ctx, "read");
  const { state, kind } = query.filters;
  const where: Prisma.ProposalWhereInput = {
    workspaceId: ctx.workspace.id,
    state: state === "open" ? { notIn: FINISHED_STATES } : state,
    kind,
    AND: searching(query, ["title", "task", "createdBy"]),
  };
  const orderBy = ordering<Prisma.ProposalOrderByWithRelationInput>(query, SORTS, [{ number: "desc" }]);
  const include = {
    items: { select: { decision: true } },
    deliveries: { select: { state: true } },
    dispatch: { select: { status: true } },
  };
  return paged(query, ctx.db.proposal.count({ where }), async (range) =>
    (await ctx.db.proposal.findMany({ where, orderBy, include, omit: { basis: true }, ...range })).map((proposal) => ({
      number: proposal.number,
      title: proposal.title,
      kind: kindOf(proposal).label,
      state: stateOf(proposal),
      endedWithoutEvent: proposal.state === "emitted" && !proposal.deliveries.some(({ state }) => state === "emitted"),
      dispatch: (proposal.dispatch?.status ?? null) as DispatchStatus | null,
      items: proposal.items.length,
      decided: proposal.items.filter(({ decision }) => decision !== "undecided").length,
      createdBy: proposal.createdBy,
      updatedAt: proposal.updatedAt,
    })),
  );
}
