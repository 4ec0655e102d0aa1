import { fromJson, type Prisma } from "@/lib/adapters/database/client";
import { authorize, type WorkspaceContext } from "../context";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";
import { BULK, NEEDING_A_PERSON, type VerificationHeading } from "./store";
import type { VerificationRow } from "./view-types";

export function verificationRowOf(stored: VerificationHeading): VerificationRow {
  const { number, title, repository, branch, head, base, proposalNumber, progress, error } = stored;
  const { pullRequest, pullRequestUrl: url, createdBy, createdAt, updatedAt } = stored;
  const { source, status, phase, waitingFor, verdict } = stored as unknown as VerificationRow;
  return {
    ...{ number, title, repository, branch, head, base, proposalNumber, progress, error },
    ...{ source, status, phase, waitingFor, verdict, createdBy, createdAt, updatedAt },
    pullRequest: pullRequest && url ? { number: pullRequest, url } : null,
    counts: fromJson<VerificationRow["counts"]>(stored.counts),
  };
}

const COLUMNS = {
  number: "number",
  title: "title",
  repository: "repository",
  status: "status",
  verdict: "verdict",
  updated: "updatedAt",
};

/** Filters: `repository`, `source`, `status` and `verdict`. */
export async function listVerifications(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<VerificationRow>> {
  authorize(ctx, "read");
  const { repository, source, status, verdict } = query.filters;
  const AND = searching(query, ["title", "repository", "branch", "head"]);
  const where = { workspaceId: ctx.workspace.id, repository, source, status, verdict, AND };
  const orderBy = ordering<Prisma.VerificationOrderByWithRelationInput>(query, COLUMNS, [{ number: "desc" }]);
  return paged(query, ctx.db.verification.count({ where }), async (range) =>
    (await ctx.db.verification.findMany({ where, orderBy, omit: BULK, ...range })).map(verificationRowOf),
  );
}

/** Those that wait for an approval, a fix or a judgement. */
export async function listWaitingVerifications({ db, workspace }: WorkspaceContext): Promise<VerificationRow[]> {
  const where = { workspaceId: workspace.id, status: { in: NEEDING_A_PERSON } };
  return (await db.verification.findMany({ where, omit: BULK, orderBy: { number: "asc" } })).map(verificationRowOf);
}
