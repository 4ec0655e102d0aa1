import type { CoFailure, Prisma } from "@/lib/adapters/database/client";
import { authorize, type WorkspaceContext } from "../context";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";

export type CoFailureRow = Omit<CoFailure, "workspaceId" | "position">;

const SORTS = {
  a: "testA",
  b: "testB",
  joint: "joint",
  ratioA: "ratioA",
  ratioB: "ratioB",
  unit: "unit",
  cluster: "cluster",
};
const FILTERS: Record<string, Prisma.CoFailureWhereInput> = {
  qualifying: { cluster: { not: null } },
  below: { cluster: null },
};

export async function listCoFailures(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<CoFailureRow>> {
  authorize(ctx, "read");
  const where = {
    ...FILTERS[query.filters.show ?? ""],
    workspaceId: ctx.workspace.id,
    AND: searching(query, ["testA", "testB", "featureA", "featureB"]),
  };
  const orderBy = ordering<Prisma.CoFailureOrderByWithRelationInput>(query, SORTS, [{ position: "asc" }]);
  const omit = { workspaceId: true, position: true } as const;
  return paged(query, ctx.db.coFailure.count({ where }), (range) =>
    ctx.db.coFailure.findMany({ where, orderBy, omit, ...range }),
  );
}
