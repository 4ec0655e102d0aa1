import { isOnBranch } from "@/lib/adapters/git/history";
import { findCommit } from "@/lib/adapters/git/search";
import { uniqueBy } from "@/lib/engines/collections";
import { statisticsOf } from "@/lib/engines/health/statistics";
import { loadHistory } from "../results/history";
import { ANY_BRANCH, scopeOf } from "../results/scope";
import { fetchDefaultBranch, mirrorOf } from "../workspaces/repositories";
import type { Work } from "./work";

const MOST_COMMITS_TRIED = 10;

/** The latest commit where the test flaked, for choice one that needs no approval; else the default branch's head. */
export async function chooseCommit({
  ctx,
  repository,
  names,
}: Work): Promise<{ commit: string; flakedIn: number | null }> {
  const { gitDir, commit: head } = await fetchDefaultBranch(ctx, repository);
  const history = await loadHistory(ctx, { ...scopeOf(ctx), branch: ANY_BRANCH });
  const flakes = statisticsOf(history).flakes.get(names[0].id) ?? [];
  const runs = uniqueBy(flakes.toReversed(), ({ commit }) => commit).slice(0, MOST_COMMITS_TRIED);

  for (const run of runs) {
    const commit = await findCommit(gitDir, run.commit ?? "");
    if (commit && (await isOnBranch({ gitDir, commit }))) return { commit, flakedIn: run.number };
  }
  for (const run of runs) {
    // The forge may have dropped it, or refuse to give out a commit by its id.
    if (run.commit)
      await mirrorOf(ctx, repository)
        .fetchCommit(run.commit)
        .catch(() => {});
    const commit = await findCommit(gitDir, run.commit ?? "");
    if (commit) return { commit, flakedIn: run.number };
  }
  return { commit: head, flakedIn: null };
}
