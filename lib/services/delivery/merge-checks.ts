import type { Repository } from "@/lib/adapters/database/client";
import type { Forge, PullRequest } from "@/lib/adapters/forge/forge";
import { isContainedIn } from "@/lib/adapters/git/commit";
import { isAncestor, listCommits } from "@/lib/adapters/git/history";
import { shortCommit } from "@/lib/formats/ids";
import type { MergeEvent } from "@/lib/formats/merged-event";
import type { WorkspaceContext } from "../context";
import type { CommitRange } from "../proposals/kind";
import { fetchDefaultBranch, forgeOf } from "../workspaces/repositories";

export interface Check {
  label: string;
  /** Null when it passed. */
  failure: string | null;
}

export const changesATest = (isMet: boolean): Check => ({
  label: "It changes a test",
  failure: isMet ? null : "The merge removed or restored no test.",
});

export interface MergeInspection {
  /** In order, up to the first that failed. */
  checks: Check[];
  /** Null unless every check passed. */
  event: MergeEvent | null;
  /** How what merged differs from what was approved. */
  departures: string[];
  /** What it changed on the default branch, once it is there. */
  landed: CommitRange | null;
}

interface Checking {
  result: MergeInspection;
  passes(label: string, isMet: boolean, failure: string): boolean;
}

export function startChecks(): Checking {
  const result: MergeInspection = { checks: [], event: null, departures: [], landed: null };
  return {
    result,
    passes(label, isMet, failure) {
      result.checks.push({ label, failure: isMet ? null : failure });
      return isMet;
    },
  };
}

/** Where the base branch stood before the merge. A fast-forward or a rebase lands as several commits, with the pull request's own subjects. */
async function commitBeforeMerge(gitDir: string, forge: Forge, pull: PullRequest): Promise<string> {
  const { number, baseCommit, headCommit, mergeCommit } = pull;
  if (mergeCommit === headCommit) return baseCommit;
  const subjects = await forge.listCommitSubjects(number);
  const most = `--max-count=${Math.max(1, subjects.length)}`;
  const line = await listCommits(gitDir, "--first-parent", most, mergeCommit ?? "");
  const isRebase = line.every(
    ({ subject, parents }, index) => parents.length === 1 && subject === subjects.at(-1 - index),
  );
  const parent = (isRebase ? line.at(-1) : line[0])?.parents[0];
  if (!parent) throw new Error("The merge commit has no parent in this repository's history.");
  return parent;
}

/** Checks that the pull request has reached the default branch, and returns what it changed there. */
export async function checkLanding(
  ctx: WorkspaceContext,
  repository: Repository,
  pull: PullRequest,
  { passes, result }: Checking,
): Promise<CommitRange | null> {
  const mergeCommit = (pull.state === "merged" && pull.mergeCommit) || "";
  const unmerged = `The pull request ${pull.state === "open" ? "is still open" : "was closed without being merged"}.`;
  if (!passes("It is merged", mergeCommit !== "", unmerged)) return null;

  const { gitDir, commit: head } = await fetchDefaultBranch(ctx, repository);
  // A layer that was merged into the one below may have been squashed with it since.
  const hasLanded =
    (await isAncestor(gitDir, mergeCommit, head)) ||
    (pull.baseBranch !== repository.defaultBranch && (await isContainedIn(gitDir, mergeCommit, head)));
  const astray = `The merge commit ${shortCommit(mergeCommit)} is not on ${repository.defaultBranch}.`;
  if (!passes("The merge is on the default branch", hasLanded, astray)) return null;
  result.landed = { gitDir, from: await commitBeforeMerge(gitDir, forgeOf(ctx, repository), pull), to: mergeCommit };
  return result.landed;
}
