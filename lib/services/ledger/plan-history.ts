import { LRUCache } from "lru-cache";
import { type LandedCommit, listLandedChanges } from "@/lib/adapters/git/history";
import type { Entry } from "@/lib/engines/ledger/entry";
import { type PlanChange, planChangeOf, planEntries } from "@/lib/engines/ledger/plans";
import { featureOfPlanPath, PLANS_FOLDER } from "@/lib/formats/paths";
import type { PlanTest } from "@/lib/formats/plan";
import { readPlanBlobs } from "../executions/plan-versions";
import { type Commits, snapshotAt } from "../scan/commit-snapshot";

const MOST_COMMITS = 2000;
const COMMITS_PER_READ = 100;
const knownChanges = new LRUCache<string, PlanChange>({ max: 10 * MOST_COMMITS });

/** A plan that is invalid on either side of a commit cannot be compared. */
function changeOf(commit: LandedCommit, plans: Map<string, PlanTest[]>): PlanChange {
  const compared = commit.changes.flatMap(({ path, ...blobs }) => {
    const feature = featureOfPlanPath(path);
    const [before, after] = [blobs.before, blobs.after].map((blob) => (blob ? plans.get(blob) : []));
    return feature && before && after ? { feature, before, after } : [];
  });
  return planChangeOf(commit, compared);
}

/** Runs on the engine thread. */
export async function readPlanEntries({
  commits,
  repository,
}: {
  commits: Commits;
  repository: string;
}): Promise<Entry[]> {
  if (!commits.specs) return [];
  const { gitDir, commit: head } = commits.specs;
  const all = await listLandedChanges(gitDir, head, [PLANS_FOLDER]);
  // Until a plan is first edited, no test can have left.
  const firstEdit = all.findIndex(({ changes }) => changes.some(({ before }) => before));
  const landed = firstEdit === -1 ? [] : all.slice(firstEdit).slice(-MOST_COMMITS);
  const unread = landed.filter(({ commit }) => !knownChanges.get(commit));
  for (let start = 0; start < unread.length; start += COMMITS_PER_READ) {
    const batch = unread.slice(start, start + COMMITS_PER_READ);
    const blobs = batch.flatMap(({ changes }) => changes.flatMap(({ before, after }) => [before, after]));
    const plans = await readPlanBlobs(gitDir, blobs);
    for (const commit of batch) knownChanges.set(commit.commit, changeOf(commit, plans));
  }
  const changes = landed.flatMap(({ commit }) => knownChanges.get(commit) ?? []);
  if (!changes.some(({ left }) => left.length > 0)) return [];
  const { features } = await snapshotAt(commits);
  const curations = [...features.values()].flatMap(({ log }) => log?.content.curations ?? []);
  return planEntries(changes, repository, curations);
}
