import { type CodeFinding, fromJson, type Prisma } from "@/lib/adapters/database/client";
import type { PlanItem } from "@/lib/engines/harness/plan";
import type { KnownTest } from "@/lib/engines/health/history";
import { FINISHED_STATES } from "@/lib/engines/review/proposal";
import { pathKey } from "@/lib/formats/test-code/model";
import { authorize, type WorkspaceContext } from "../../context";
import { found } from "../../errors";
import { asKey } from "../../fields";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../../table";
import { type FindingAction, type FindingRow, refusalOf } from "./row";

export const PROPOSED = { refusalCode: null, isRejected: false };
export const REFUSED = { refusalCode: { not: null } };

type Order = Prisma.CodeFindingOrderByWithRelationInput;
export const BY_TIME_SAVED: Order[] = [
  { savedMs: "desc" },
  { actionRank: "asc" },
  { repository: "asc" },
  { file: "asc" },
  { position: "asc" },
];
const SORTS = { test: "names", action: "actionRank", saved: "savedMs", refusal: "refusalCode" };

export async function requireFinding({ db, workspace }: WorkspaceContext, id: string): Promise<CodeFinding> {
  return found(
    await db.codeFinding.findFirst({ where: { workspaceId: workspace.id, id: asKey(id) } }),
    "That candidate",
  );
}

export async function rowsOf(ctx: WorkspaceContext, records: Omit<CodeFinding, "sources">[]): Promise<FindingRow[]> {
  const holding = await ctx.db.proposalItem.findMany({
    where: {
      fingerprint: { in: records.map(({ fingerprint }) => fingerprint) },
      proposal: { workspaceId: ctx.workspace.id, state: { notIn: FINISHED_STATES } },
      OR: [{ decision: "accepted" }, { decision: "undecided", isOptional: false }],
    },
    select: { fingerprint: true, proposal: { select: { number: true, repository: true } } },
    orderBy: { proposalId: "asc" },
  });
  return records.map((record) => {
    const { id, repository, fingerprint, savedMs, isRejected } = record;
    const [{ action, category, tests, coveredBy, reason }, refusal] = [
      fromJson<PlanItem>(record.item),
      refusalOf(record),
    ];
    return {
      ...{ id, repository, fingerprint, category, tests, coveredBy, reason, refusal },
      action: action as FindingAction,
      status: refusal ? "refused" : isRejected ? "rejected" : "proposed",
      savedMs: action === "delete" ? savedMs || null : 0,
      plans: holding.flatMap(({ proposal, ...item }) =>
        item.fingerprint === fingerprint && proposal.repository === repository ? proposal.number : [],
      ),
    };
  });
}

function list(
  ctx: WorkspaceContext,
  query: TableQuery,
  scope: Prisma.CodeFindingWhereInput,
): Promise<TablePage<FindingRow>> {
  authorize(ctx, "read");
  const { repository, action, category } = query.filters;
  const where = {
    ...{ ...scope, workspaceId: ctx.workspace.id, repository, action, category },
    AND: searching(query, ["names", "reason"]),
  };
  const orderBy = ordering<Order>(query, SORTS, BY_TIME_SAVED);
  return paged(query, ctx.db.codeFinding.count({ where }), async (range) =>
    rowsOf(ctx, await ctx.db.codeFinding.findMany({ where, orderBy, omit: { sources: true }, ...range })),
  );
}

export async function listFindings(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<FindingRow>> {
  return list(ctx, query, { ...PROPOSED, isRejected: query.filters.status === "rejected" });
}

export async function listRefusedFindings(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<FindingRow>> {
  return list(ctx, query, { refusalCode: query.filters.refusal ?? REFUSED.refusalCode });
}

export async function searchFindings(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<FindingRow>> {
  return list(ctx, query, { isRejected: false });
}

export async function findingsOfTest(
  ctx: WorkspaceContext,
  { repository, place }: Pick<KnownTest, "repository" | "place">,
): Promise<FindingRow[]> {
  authorize(ctx, "read");
  if (!place) return [];
  const where = { workspaceId: ctx.workspace.id, repository, file: place.file };
  const inFile = await rowsOf(ctx, await ctx.db.codeFinding.findMany({ where, omit: { sources: true } }));
  return inFile.filter(({ tests }) => tests.some((test) => pathKey(test) === pathKey(place)));
}

export interface FindingTotals {
  count: number;
  savedMs: number;
}

/** Of the candidates that nobody has rejected. */
export async function getFindingTotals(ctx: WorkspaceContext): Promise<FindingTotals> {
  authorize(ctx, "read");
  const where = { workspaceId: ctx.workspace.id, ...PROPOSED };
  const { _count: count, _sum: sum } = await ctx.db.codeFinding.aggregate({
    where,
    _count: true,
    _sum: { savedMs: true },
  });
  return { count, savedMs: sum.savedMs ?? 0 };
}

export async function repositoryWithMostFindings(ctx: WorkspaceContext): Promise<string | undefined> {
  authorize(ctx, "read");
  const [most] = await ctx.db.codeFinding.groupBy({
    by: ["repository"],
    where: { workspaceId: ctx.workspace.id, ...PROPOSED },
    orderBy: [{ _count: { id: "desc" } }, { repository: "asc" }],
    take: 1,
  });
  return most?.repository;
}
