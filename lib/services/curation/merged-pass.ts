import type { Repository } from "@/lib/adapters/database/client";
import type { Forge, PullRequest } from "@/lib/adapters/forge/forge";
import { readFiles } from "@/lib/adapters/git/commit-source";
import { changedPaths, isAncestor, listCommits } from "@/lib/adapters/git/history";
import { evaluate } from "@/lib/engines/curation/evaluate";
import { curatedPayload, departuresFromApproval, type MergedPlan } from "@/lib/engines/curation/merged-change";
import { readPullRequestBody } from "@/lib/formats/curation-report";
import { assertValidPayload, type CuratedPayload } from "@/lib/formats/events";
import { taskOfBranch } from "@/lib/formats/ids";
import { featureOfPlanPath } from "@/lib/formats/paths";
import { readPlan } from "@/lib/formats/plan";
import { testsAfter } from "@/lib/formats/plan-edit";
import { plural } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import type { LoadedProposal } from "../proposals/kind";
import { fetchDefaultBranch, forgeOf } from "../workspaces/repositories";
import { basisOf, groundOfBasis, itemsOf } from "./basis";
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

/** Where the default branch stood before the merge. Only a rebase lands as several commits, with the pull request's own subjects. */
async function commitBeforeMerge(gitDir: string, forge: Forge, { number, mergeCommit }: PullRequest): Promise<string> {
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

/** The plans on both sides, or why they cannot be compared. */
async function readMergedPlans(
  gitDir: string,
  from: string,
  to: string,
  paths: string[],
): Promise<MergedPlan[] | string> {
  const [before, after] = await Promise.all([from, to].map((commit) => readFiles({ gitDir, commit }, paths)));
  const plans: MergedPlan[] = [];
  for (const path of paths) {
    const plan: MergedPlan = { feature: featureOfPlanPath(path) ?? "", before: [], after: [] };
    for (const [side, bytes] of [
      ["before", before?.get(path)],
      ["after", after?.get(path)],
    ] as const) {
      const read = bytes && readPlan(bytes);
      if (read?.ok === false)
        return `${path}, line ${read.problems[0]?.line}, ${side} the merge: ${read.problems[0]?.message}`;
      plan[side] = read?.value.tests ?? [];
    }
    plans.push(plan);
  }
  return plans;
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
  const fails = (label: string, failure: string | null): boolean =>
    result.checks.push({ label, failure }) > 0 && failure !== null;

  const isPass = result.task !== null || pull.branch.startsWith(TASKLESS_BRANCH_PREFIX);
  if (
    fails(
      "It is a curation pass",
      isPass ? null : `Its branch is ${pull.branch}, not one like qa-curation/FEAT-2026-0070-T05.`,
    )
  )
    return result;
  const unmerged =
    pull.state === "open" ? "The pull request is still open." : "The pull request was closed without being merged.";
  const { mergeCommit } = pull;
  if (fails("It is merged", pull.state === "merged" && mergeCommit ? null : unmerged) || !mergeCommit) return result;

  const { gitDir, commit: head } = await fetchDefaultBranch(ctx, repository);
  const astray = `The merge commit ${mergeCommit.slice(0, 7)} is not on ${repository.defaultBranch}.`;
  if (fails("The merge is on the default branch", (await isAncestor(gitDir, mergeCommit, head)) ? null : astray))
    return result;

  const base = await commitBeforeMerge(gitDir, forgeOf(ctx, repository), pull);
  const paths = await changedPaths(gitDir, base, mergeCommit);
  const others = paths.filter((path) => !featureOfPlanPath(path));
  const foreign = `It changes ${plural(others.length, "file that is no test plan", "files that are no test plans")}: ${others.slice(0, 5).join(", ")}.`;
  if (fails("Every changed file is a plan", others.length > 0 ? foreign : null)) return result;

  const plans = await readMergedPlans(gitDir, base, mergeCommit, paths);
  if (fails("The merged plans are valid", typeof plans === "string" ? plans : null) || typeof plans === "string")
    return result;
  const payload = curatedPayload(pull.url, plans, readPullRequestBody(pull.body));
  if (
    fails("It changes a test", payload ? null : "The merge changed no test, so there is nothing to record.") ||
    !payload
  )
    return result;

  assertValidPayload({ event_type: "regression_suite_curated", payload });
  return { ...result, payload, departures: proposal ? departuresFromApproval(approvedPlans(proposal), plans) : [] };
}
