import { isContainedIn } from "../../git/commit";
import { changedPaths, isAncestor, listCommits, listCommitsChanging, mergeBase } from "../../git/history";

/** A pull request's commits, as last seen. */
export interface Extent {
  /** Where the branch left the base branch. */
  baseCommit: string;
  headCommit: string;
  /** Oldest first. */
  commitSubjects: string[];
}

export interface Landing extends Extent {
  mergeCommit: string;
}

export async function extentOf(gitDir: string, base: string, headCommit: string): Promise<Extent> {
  const baseCommit = await mergeBase(gitDir, base, headCommit);
  const commits = await listCommits(gitDir, "--reverse", `${baseCommit}..${headCommit}`);
  return { baseCommit, headCommit, commitSubjects: commits.map(({ subject }) => subject) };
}

/** The oldest commit on the base branch's own line that has the head in its history. */
async function firstCommitAbove(gitDir: string, head: string, base: string): Promise<string | null> {
  let oldest: string | null = null;
  for (const { commit } of await listCommits(gitDir, "--first-parent", base, `^${head}^@`)) {
    if (!(await isAncestor(gitDir, head, commit))) break;
    oldest = commit;
  }
  return oldest;
}

/** A squash or a cherry-pick leaves no trace of the branch but its changes. */
async function firstCommitWithChanges(gitDir: string, extent: Extent, base: string): Promise<string | null> {
  const { baseCommit, headCommit } = extent;
  const paths = await changedPaths(gitDir, baseCommit, headCommit);
  for (const commit of await listCommitsChanging(gitDir, `${baseCommit}..${base}`, paths)) {
    if (await isContainedIn(gitDir, headCommit, commit)) return commit;
  }
  return null;
}

/**
 * A fast-forward does not record where the base branch stood. That is what was last merged into the branch, or else
 * what its first commit sits on. Null if the branch has none of the pull request's commits any more.
 */
async function baseOfFastForward(gitDir: string, known: Extent, tip: string): Promise<string | null> {
  const line = await listCommits(gitDir, "--first-parent", `${known.baseCommit}..${tip}`);
  const first = line.find(({ subject }) => subject === known.commitSubjects[0]);
  if (!first) return null;
  for (const { parents } of line.slice(0, line.indexOf(first))) {
    if (parents[1] && !(await isAncestor(gitDir, first.commit, parents[1]))) return parents[1];
  }
  return first.parents[0] ?? null;
}

/** How a pull request's commits reached the base branch, if they did: by a merge, a fast-forward, a squash or a rebase. */
export async function findLanding(gitDir: string, extent: Extent, base: string): Promise<Landing | null> {
  if (base === extent.baseCommit) return null;
  const mergeCommit =
    (await firstCommitAbove(gitDir, extent.headCommit, base)) ?? (await firstCommitWithChanges(gitDir, extent, base));
  return mergeCommit ? { ...extent, mergeCommit } : null;
}

/** The extent of a branch that has moved, and may have been merged as well since it was last seen. Null if it was emptied. */
export async function extentAfterMove(
  gitDir: string,
  known: Extent,
  tip: string,
  base: string,
): Promise<Extent | null> {
  if (!(await isAncestor(gitDir, tip, base))) return extentOf(gitDir, base, tip);
  const landing = await firstCommitAbove(gitDir, tip, base);
  const before = landing && landing !== tip ? `${landing}^` : await baseOfFastForward(gitDir, known, tip);
  return before ? extentOf(gitDir, before, tip) : null;
}
