import { randomUUID } from "node:crypto";
import type { Transaction } from "@/lib/adapters/database/client";
import { unique } from "@/lib/engines/collections";
import type { WorkspaceContext } from "../context";
import type { RunIdentity } from "../results/store";
import type { ReadReport } from "./read-spooled";

const LOOSE = "files-";

/**
 * With no commit and no build, only the files can name their run. They belong to an earlier one if it has all of them,
 * or they have all of it. Sharing some proves nothing: a small report can come out the same in two runs.
 */
export async function buildOfLooseFiles(
  tx: Transaction,
  ctx: WorkspaceContext,
  { repository, branch, job, attempt }: RunIdentity,
  reports: ReadReport[],
): Promise<string> {
  const digests = unique(reports.map(({ digest }) => digest));
  const [earlier] = await tx.$queryRaw<{ build: string }[]>`
    WITH shared AS (
      SELECT "runId", count(*) AS files, bool_or(kind = 'tests') AS "hasTests" FROM "Receipt"
      WHERE digest = ANY(${digests}) GROUP BY "runId")
    SELECT build FROM "Run" JOIN shared ON "runId" = id
    WHERE "workspaceId" = ${ctx.workspace.id} AND commit IS NULL AND starts_with(build, ${LOOSE})
      AND repository = ${repository} AND branch = ${branch} AND job = ${job} AND attempt = ${attempt}
      AND (files = ${digests.length} OR "hasTests" AND files = (SELECT count(*) FROM "Receipt" WHERE "runId" = "Run".id))
    ORDER BY files DESC, number DESC LIMIT 1`;
  return earlier?.build ?? LOOSE + randomUUID();
}
