import type { Prisma } from "@/lib/adapters/database/client";
import type { Problem } from "@/lib/formats/problem";
import { authorize, type WorkspaceContext } from "../context";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";

/** A problem with a whole repository has line 0. */
export async function listProblems(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<Problem>> {
  authorize(ctx, "read");
  const where = { workspaceId: ctx.workspace.id, AND: searching(query, ["file", "message"]) };
  const orderBy = ordering<Prisma.ProblemOrderByWithRelationInput>(query, { file: "file" }, [{ position: "asc" }]);
  const select = { file: true, line: true, message: true };
  return paged(query, ctx.db.problem.count({ where }), (range) =>
    ctx.db.problem.findMany({ where, orderBy, select, ...range }),
  );
}
