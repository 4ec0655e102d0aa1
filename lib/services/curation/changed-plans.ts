import { readFiles } from "@/lib/adapters/git/commit-source";
import type { MergedPlan } from "@/lib/engines/curation/merged-change";
import { featureOfPlanPath } from "@/lib/formats/paths";
import { readPlan } from "@/lib/formats/plan";
import type { CommitRange } from "../proposals/kind";

/** The plans on both sides of a change, or why they cannot be compared. */
export async function readChangedPlans(
  { gitDir, from, to }: CommitRange,
  paths: string[],
): Promise<MergedPlan[] | string> {
  const [before, after] = await Promise.all([from, to].map((commit) => readFiles({ gitDir, commit }, paths)));
  const files = { before, after };
  const plans: MergedPlan[] = [];
  for (const path of paths) {
    const plan: MergedPlan = { feature: featureOfPlanPath(path) ?? "", before: [], after: [] };
    for (const side of ["before", "after"] as const) {
      const bytes = files[side]?.get(path);
      const read = bytes && readPlan(bytes);
      if (read?.ok === false)
        return `${path}, line ${read.problems[0]?.line}, ${side} the change: ${read.problems[0]?.message}`;
      plan[side] = read?.value.tests ?? [];
    }
    plans.push(plan);
  }
  return plans;
}
