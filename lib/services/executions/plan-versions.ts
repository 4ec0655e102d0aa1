import { readBlobs } from "@/lib/adapters/git/blobs";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { listLandedChanges } from "@/lib/adapters/git/history";
import { groupBy, unique } from "@/lib/engines/collections";
import type { PlanVersion } from "@/lib/engines/health/executions";
import type { Execution } from "@/lib/formats/executions";
import { featureOfPlanPath, PLANS_FOLDER } from "@/lib/formats/paths";
import { type PlanTest, readPlan } from "@/lib/formats/plan";

/** By blob id. One that is not a valid plan is left out. */
export async function readPlanBlobs(gitDir: string, blobs: (string | null)[]): Promise<Map<string, PlanTest[]>> {
  const ids = unique(blobs.flatMap((blob) => blob ?? []));
  const plans = new Map<string, PlanTest[]>();
  await readBlobs(gitDir, ids, (index, content) => {
    const plan = "obstacle" in content ? null : readPlan(content);
    if (plan?.ok) plans.set(ids[index] as string, plan.value.tests);
  });
  return plans;
}

/** For each execution, its plan as the default branch had it then. */
export async function planVersionsOf(specs: CommitRef, executions: Execution[]): Promise<(PlanVersion | null)[]> {
  const commits = await listLandedChanges(specs.gitDir, specs.commit, [PLANS_FOLDER]);
  const versions = groupBy(
    commits.flatMap(({ date, changes }) =>
      changes.map(({ path, after }) => ({ feature: featureOfPlanPath(path), time: Date.parse(date), blob: after })),
    ),
    ({ feature }) => feature,
  );
  const chosen = executions.map(({ feature, time }) => {
    const all = versions.get(feature) ?? [];
    const current = all.findLast((version) => version.time <= time);
    return { blob: (current ?? all[0])?.blob ?? null, wasCurrent: current !== undefined };
  });
  const plans = await readPlanBlobs(
    specs.gitDir,
    chosen.map(({ blob }) => blob),
  );
  return chosen.map(({ blob, wasCurrent }) => {
    const tests = plans.get(blob ?? "");
    return tests ? { testIds: tests.map(({ test_id }) => test_id), wasCurrent } : null;
  });
}
