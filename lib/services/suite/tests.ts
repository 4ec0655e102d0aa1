import { fromJson, type Prisma } from "@/lib/adapters/database/client";
import type { TimelineEntry } from "@/lib/engines/curation/history";
import type { TraceState } from "@/lib/engines/curation/tracing";
import type { PlanTest } from "@/lib/formats/plan";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";

export interface TestRow {
  featureId: string;
  testId: string;
  covers: string;
  criteria: string;
  tier: string | null;
  state: TraceState;
  failures: number;
  isProtected: boolean;
}

const select = {
  featureId: true,
  testId: true,
  covers: true,
  criteria: true,
  tier: true,
  state: true,
  failures: true,
  isProtected: true,
};
const SORTS = { test: "testId", feature: "featureId", tier: "tier", state: "state", failures: "failures" };

export async function listTests(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<TestRow>> {
  authorize(ctx, "read");
  const { state, tier, feature } = query.filters;
  const where: Prisma.PlanTestWhereInput = {
    workspaceId: ctx.workspace.id,
    featureId: feature,
    tier,
    ...(state === "protected" ? { isProtected: true } : { state }),
    AND: searching(query, ["testId", "featureId", "covers"]),
  };
  const orderBy = ordering<Prisma.PlanTestOrderByWithRelationInput>(query, SORTS, [
    { featureId: "asc" },
    { line: "asc" },
    { testId: "asc" },
  ]);
  return paged(
    query,
    ctx.db.planTest.count({ where }),
    async (range) => (await ctx.db.planTest.findMany({ where, orderBy, select, ...range })) as TestRow[],
  );
}

export interface TestView extends TestRow {
  entry: PlanTest;
  timeline: TimelineEntry[];
  line: number;
  planPath: string | null;
  featureTitle: string;
}

export async function getTest(ctx: WorkspaceContext, featureId: string, testId: string): Promise<TestView> {
  authorize(ctx, "read");
  const where = { workspaceId: ctx.workspace.id, featureId: asKey(featureId), testId: asKey(testId) };
  const { feature, detail, ...test } = found(
    await ctx.db.planTest.findFirst({
      where,
      select: { ...select, line: true, detail: true, feature: { select: { planPath: true, title: true } } },
    }),
    "That test",
  );
  return {
    ...test,
    ...fromJson<Pick<TestView, "entry" | "timeline">>(detail),
    state: test.state as TraceState,
    planPath: feature.planPath,
    featureTitle: feature.title,
  };
}
