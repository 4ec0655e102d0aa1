import { fromJson, toJson } from "@/lib/adapters/database/client";
import type { Check } from "@/lib/engines/audit/runs";
import type { WorkspaceContext } from "../context";

export async function recallChecks({ db, workspace }: WorkspaceContext, repository: string): Promise<Check[]> {
  const row = await db.rememberedChecks.findFirst({ where: { workspaceId: workspace.id, repository } });
  return row ? fromJson<Check[]>(row.checks) : [];
}

export async function rememberChecks(ctx: WorkspaceContext, repository: string, checks: Check[]): Promise<void> {
  const key = { workspaceId: ctx.workspace.id, repository };
  const data = { checks: toJson(checks) };
  await ctx.db.rememberedChecks.upsert({
    where: { workspaceId_repository: key },
    create: { ...key, ...data },
    update: data,
  });
}
