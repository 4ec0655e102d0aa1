import type { Repository } from "@/lib/adapters/database/client";
import type { Forge, PullRequest } from "@/lib/adapters/forge/forge";
import { changedPaths, isAncestor, listCommits } from "@/lib/adapters/git/history";
import { evaluate } from "@/lib/engines/curation/evaluate";
import { curatedPayload, departuresFromApproval, type MergedPlan } from "@/lib/engines/curation/merged-change";
import { readPullRequestBody } from "@/lib/formats/curation-report";
import { assertValidPayload, type CuratedPayload } from "@/lib/formats/events";
import { taskOfBranch } from "@/lib/formats/ids";
import { featureOfPlanPath } from "@/lib/formats/paths";
import { testsAfter } from "@/lib/formats/plan-edit";
import { plural } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import type { LoadedProposal } from "../proposals/kind";
import { fetchDefaultBranch, forgeOf } from "../workspaces/repositories";
import { basisOf, groundOfBasis, itemsOf } from "./basis";
import { readChangedPlans } from "./changed-plans";
import { TASKLESS_BRANCH_PREFIX } from "./pass-report";

export interface Check {
  label: string;
  /** Null when it passed. */
  failure: string | null;
}

export interface MergedPass {
  /** In order, up to the first that failed. */
  checks: Check[];
  task: string | null;
  /** Null unless every check passed. */
  payload: CuratedPayload | null;
  departures: string[];
}

/** Where the default branch stood before the merge. A fast-forward or a rebase lands as several commits, with the pull request's own subjects. */
async function commitBeforeMerge(gitDir: string, forge: Forge, pull: PullRequest): Promise<string> {
  const { number, baseCommit, headCommit, mergeCommit } = pull;
  if (mergeCommit === headCommit) return baseCommit;
  const subjects = await forge.listCommitSubjects(number);
  const line = await listCommits(
    gitDir,
    "--first-parent",
    `--max-count=${Math.max(1, subjects.length)}`,
    mergeCommit ?? "",
  );
  const isRebase = line.every(
    ({ subject, parents }, index) => parents.length === 1 && subject === subjects.at(-1 - index),
  );
  const parent = (isRebase ? line.at(-1) : line[0])?.parents[0];
  if (!parent) throw new Error("The merge commit has no parent in this repository's history.");
  return parent;
}

function approvedPlans(proposal: LoadedProposal): MergedPlan[] {
  const basis = basisOf(proposal);
  if (!basis) return [];
  const ground = groundOfBasis(basis);
  return [...evaluate(itemsOf(proposal), ground).accepted.changes].map(([feature, changes]) => {
    const plan = ground.planOf(feature);
    return { feature, before: plan.tests, after: testsAfter(plan, changes) };
  });
}

/** Works from the pull request and git alone. A proposal, where there is one, only shows what differs from its approval. */
export async function inspectMergedPass(
  ctx: WorkspaceContext,
  repository: Repository,
  pull: PullRequest,
  proposal: LoadedProposal | null,
): Promise<MergedPass> {
  const result: MergedPass = { checks: [], task: taskOfBranch(pull.branch), payload: null, departures: [] };
  const passes = (label: string, isMet: boolean, failure: string): boolean => {
    result.checks.push({ label, failure: isMet ? null : failure });
    return isMet;
  };

  const isPass = result.task !== null || pull.branch.startsWith(TASKLESS_BRANCH_PREFIX);
  const misnamed = `Its branch is ${pull.branch}, not one like qa-curation/FEAT-2026-0070-T05.`;
  if (!passes("It is a curation pass", isPass, misnamed)) return result;

  const mergeCommit = (pull.state === "merged" && pull.mergeCommit) || "";
  const unmerged = `The pull request ${pull.state === "open" ? "is still open" : "was closed without being merged"}.`;
  if (!passes("It is merged", mergeCommit !== "", unmerged)) return result;

  const { gitDir, commit: head } = await fetchDefaultBranch(ctx, repository);
  const astray = `The merge commit ${mergeCommit.slice(0, 7)} is not on ${repository.defaultBranch}.`;
  if (!passes("The merge is on the default branch", await isAncestor(gitDir, mergeCommit, head), astray)) return result;

  const base = await commitBeforeMerge(gitDir, forgeOf(ctx, repository), pull);
  const paths = await changedPaths(gitDir, base, mergeCommit);
  const others = paths.filter((path) => !featureOfPlanPath(path));
  const foreign = `It changes ${plural(others.length, "file that is no test plan", "files that are no test plans")}: ${others.slice(0, 5).join(", ")}.`;
  if (!passes("Every changed file is a plan", others.length === 0, foreign)) return result;

  const read = await readChangedPlans({ gitDir, from: base, to: mergeCommit }, paths);
  const [plans, fault] = typeof read === "string" ? [[], read] : [read, ""];
  if (!passes("The merged plans are valid", fault === "", fault)) return result;

  const payload = curatedPayload(pull.url, plans, readPullRequestBody(pull.body));
  passes("It changes a test", payload !== null, "The merge changed no test, so there is nothing to record.");
  if (!payload) return result;

  assertValidPayload({ event_type: "regression_suite_curated", payload });
  return { ...result, payload, departures: proposal ? departuresFromApproval(approvedPlans(proposal), plans) : [] };
}
