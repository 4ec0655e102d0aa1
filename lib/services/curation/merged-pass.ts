import type { Repository } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import { changedPaths } from "@/lib/adapters/git/history";
import { evaluate } from "@/lib/engines/curation/evaluate";
import { curatedPayload, departuresFromApproval, type MergedPlan } from "@/lib/engines/curation/merged-change";
import { assertValidPayload } from "@/lib/formats/events";
import { taskOfBranch } from "@/lib/formats/ids";
import { featureOfPlanPath } from "@/lib/formats/paths";
import { testsAfter } from "@/lib/formats/plan-edit";
import { readPullRequestBody } from "@/lib/formats/recovered-report";
import { plural } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import { checkLanding, type MergeInspection, startChecks } from "../delivery/merge-checks";
import type { LoadedProposal } from "../proposals/kind";
import { basisOf, groundOfBasis, itemsOf } from "./basis";
import { readChangedPlans } from "./changed-plans";
import { isBranchOfPass } from "./pass-report";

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
): Promise<MergeInspection> {
  const { passes, result } = startChecks();
  const misnamed = `Its branch is ${pull.branch}, not one like qa-curation/FEAT-2026-0070-T05.`;
  if (!passes("It is a curation pass", isBranchOfPass(pull.branch), misnamed)) return result;
  const change = await checkLanding(ctx, repository, pull, { passes, result });
  if (!change) return result;

  const paths = await changedPaths(change.gitDir, change.from, change.to);
  const others = paths.filter((path) => !featureOfPlanPath(path));
  const foreign = `It changes ${plural(others.length, "file that is no test plan", "files that are no test plans")}: ${others.slice(0, 5).join(", ")}.`;
  if (!passes("Every changed file is a plan", others.length === 0, foreign)) return result;

  const read = await readChangedPlans(change, paths);
  const [plans, fault] = typeof read === "string" ? [[], read] : [read, ""];
  if (!passes("The merged plans are valid", fault === "", fault)) return result;

  const payload = curatedPayload(pull.url, plans, readPullRequestBody(pull.body));
  passes("It changes a test", payload !== null, "The merge changed no test, so there is nothing to record.");
  if (!payload) return result;

  const event = { correlation_id: taskOfBranch(pull.branch), event_type: "regression_suite_curated", payload } as const;
  assertValidPayload(event);
  return { ...result, event, departures: proposal ? departuresFromApproval(approvedPlans(proposal), plans) : [] };
}
