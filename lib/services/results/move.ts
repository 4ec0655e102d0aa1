import type { Transaction } from "@/lib/adapters/database/client";
import type { WorkspaceContext } from "../context";
import { nextResultsVersion } from "./catalogue";
import { keyOfRun, type RunIdentity } from "./store";

/** Files a renamed repository's runs and tests under its new name, where later shards will look for them. */
export async function moveResults(tx: Transaction, ctx: WorkspaceContext, from: string, to: string): Promise<void> {
  const workspaceId = ctx.workspace.id;
  const where = { workspaceId, repository: from };
  const version = await nextResultsVersion(tx, ctx);
  const select = { id: true, source: true, commit: true, branch: true, job: true, build: true, attempt: true };
  const keys = (await tx.run.findMany({ where, select })).map((run) => ({
    id: run.id,
    key: keyOfRun({ ...run, source: run.source as RunIdentity["source"], repository: to }),
  }));
  await tx.$executeRaw`
    UPDATE "Run" SET key = moved.key
    FROM json_to_recordset(${JSON.stringify(keys)}::text::json) AS moved(id text, key text)
    WHERE "Run".id = moved.id
      AND NOT EXISTS (SELECT FROM "Run" other WHERE other."workspaceId" = ${workspaceId} AND other.key = moved.key)`;
  await tx.run.updateMany({ where, data: { repository: to } });
  await tx.testCase.updateMany({ where, data: { repository: to, version } });
}
