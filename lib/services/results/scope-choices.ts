import { settingsOf } from "../config/layers";
import type { WorkspaceContext } from "../context";
import type { TableQuery } from "../table";
import { readableHistory } from "./history";
import { scopeOf } from "./scope";

export interface ScopeChoices {
  repositories: string[];
  /** The most recently used first. */
  branches: string[];
  usualBranch: string;
  usualDays: number;
  until: number | null;
  runs: number;
  runsLeftOut: number;
  /** Whether the workspace has runs at all, in any scope. */
  hasRuns: boolean;
}

const MOST_BRANCHES = 30;

export async function getScopeChoices(ctx: WorkspaceContext, filters: TableQuery["filters"]): Promise<ScopeChoices> {
  const { runs, runsLeftOut } = await readableHistory(ctx, filters);
  const branches = await ctx.db.run.groupBy({
    by: ["branch"],
    where: { workspaceId: ctx.workspace.id },
    orderBy: { _max: { startedAt: "desc" } },
    take: MOST_BRANCHES,
  });
  const repositories = await ctx.db.run.groupBy({
    by: ["repository"],
    where: { workspaceId: ctx.workspace.id },
    orderBy: { repository: "asc" },
  });
  const { results_branch: usualBranch, results_window_days: usualDays } = settingsOf(ctx.workspace);
  return {
    repositories: repositories.map(({ repository }) => repository),
    branches: branches.map(({ branch }) => branch).filter(Boolean),
    usualBranch,
    usualDays,
    until: scopeOf(ctx, filters).until,
    runs: runs.length,
    runsLeftOut,
    hasRuns: branches.length > 0,
  };
}
