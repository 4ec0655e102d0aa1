import { LRUCache } from "lru-cache";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { pathsChangedSince } from "@/lib/adapters/git/history";
import { searchPaths } from "@/lib/adapters/git/search";
import { readTaskPlan } from "@/lib/formats/task-plan/read";
import { DAY_MS } from "@/lib/formats/time";
import { authorize, type WorkspaceContext } from "../context";
import { mirrorOf } from "../workspaces/repositories";
import { KIND } from "./basis";
import { readPlanFile } from "./plan-file";

export interface FoundPlan {
  repository: string;
  path: string;
  tasks: number;
}

/** An older plan has been built or dropped, and asking for it would be noise. */
const RECENT_DAYS = 14;
const MOST_FILES_SEARCHED = 200;
const MOST_PLANS = 10;

type Found = Omit<FoundPlan, "repository">[];

async function recentPlans(ref: CommitRef, since: Date): Promise<Found> {
  const files = (await pathsChangedSince(ref, since)).filter((path) => /\.(?:ya?ml|json)$/i.test(path));
  if (files.length === 0) return [];
  const likely = new Set(await searchPaths(ref, files.slice(0, MOST_FILES_SEARCHED), ["declared_files"]));
  const found: Found = [];
  for (const path of files.filter((file) => likely.has(file)).slice(0, MOST_PLANS)) {
    const read = readTaskPlan((await readPlanFile(ref, path)).file?.text ?? "");
    if (read.ok) found.push({ path, tasks: read.value.tasks.length });
  }
  return found;
}

const known = new LRUCache<string, Found, CommitRef & { since: Date }>({
  max: 200,
  fetchMethod: (_key, _stale, { context }) => recentPlans(context, context.since),
});

/** Plans that were committed lately, and that no proposal is for. The newest of each repository come first. */
export async function listUncheckedPlans(ctx: WorkspaceContext): Promise<FoundPlan[]> {
  authorize(ctx, "read");
  const workspaceId = ctx.workspace.id;
  const day = Math.floor(ctx.now().getTime() / DAY_MS) - RECENT_DAYS;
  const unchecked: FoundPlan[] = [];
  for (const repository of await ctx.db.repository.findMany({
    where: { workspaceId, role: "code" },
    orderBy: { name: "asc" },
  })) {
    const { name, scannedCommit: commit } = repository;
    if (!commit) continue;
    const context = { gitDir: mirrorOf(ctx, repository).gitDir, commit, since: new Date(day * DAY_MS) };
    // Another process may have made the scan, and a hint is not worth waiting for a fetch.
    for (const plan of (await known.fetch(`${commit} ${day}`, { context }).catch(() => [])) ?? []) {
      const where = { workspaceId, kind: KIND, repository: name, request: { path: ["path"], equals: plan.path } };
      if ((await ctx.db.proposal.count({ where })) === 0) unchecked.push({ repository: name, ...plan });
    }
  }
  return unchecked;
}
