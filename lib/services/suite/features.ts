import { fromJson, type Prisma } from "@/lib/adapters/database/client";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import type { FeatureDetail } from "../scan/store-scan";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";

export interface FeatureRow {
  id: string;
  title: string;
  planPath: string | null;
  testCount: number;
  criteriaCount: number;
  uncoveredCount: number;
  regressionCount: number;
}

const select = {
  id: true,
  title: true,
  planPath: true,
  testCount: true,
  criteriaCount: true,
  uncoveredCount: true,
  regressionCount: true,
};
const SORTS = {
  feature: "id",
  title: "title",
  tests: "testCount",
  criteria: "criteriaCount",
  uncovered: "uncoveredCount",
  regressions: "regressionCount",
};
const FILTERS: Record<string, Prisma.FeatureWhereInput> = {
  uncovered: { uncoveredCount: { gt: 0 } },
  regressions: { regressionCount: { gt: 0 } },
  no_plan: { planPath: null },
};

export async function listFeatures(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<FeatureRow>> {
  authorize(ctx, "read");
  const where = {
    ...FILTERS[query.filters.show ?? ""],
    workspaceId: ctx.workspace.id,
    AND: searching(query, ["id", "title"]),
  };
  const orderBy = ordering<Prisma.FeatureOrderByWithRelationInput>(query, SORTS, [{ id: "asc" }]);
  return paged(query, ctx.db.feature.count({ where }), (range) =>
    ctx.db.feature.findMany({ where, orderBy, select, ...range }),
  );
}

export async function getFeature(ctx: WorkspaceContext, id: string): Promise<FeatureRow & FeatureDetail> {
  authorize(ctx, "read");
  const where = { workspaceId: ctx.workspace.id, id: asKey(id) };
  const { detail, ...feature } = found(
    await ctx.db.feature.findFirst({ where, select: { ...select, detail: true } }),
    "That feature",
  );
  return { ...feature, ...fromJson<FeatureDetail>(detail) };
}
