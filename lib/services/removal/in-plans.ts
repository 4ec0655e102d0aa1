import { groupBy, unique } from "@/lib/engines/collections";
import { suiteTest } from "@/lib/engines/curation/finding";
import { refusalOf } from "@/lib/engines/curation/refusals";
import type { FeatureSnapshot } from "@/lib/engines/curation/snapshot";
import type { Sighting } from "@/lib/engines/removal/evidence";
import { notMatched, unreadableFile } from "@/lib/engines/removal/refusals";
import { planRefOf, type TestIdentity } from "@/lib/engines/review/test-change";
import { featureOfPlanPath } from "@/lib/formats/paths";
import { linesOfIds } from "@/lib/formats/plan";
import type { PlanChanges } from "@/lib/formats/plan-edit";
import { entryText } from "@/lib/formats/plan-restore";
import { editsOf } from "../curation/assess";
import { groundOfBasis, type PlansBasis } from "../curation/basis";
import { featureBasis } from "../curation/gather";
import { ownersAt } from "../proposals/owners";
import { describeFault } from "../proposals/test-files";
import { type Commits, snapshotAt } from "../scan/commit-snapshot";
import type { Editor } from "./basis";

function sight(test: TestIdentity, feature: FeatureSnapshot | undefined): Omit<Sighting, "owners"> {
  const plan = feature?.plan?.content;
  if (plan?.tests.some(({ test_id }) => test_id === test.title)) {
    const code = { line: linesOfIds(plan).get(test.title) ?? 1, source: entryText(plan, test.title), isSkipped: false };
    return { test, code, obstacle: null };
  }
  const problem = !plan && feature?.problems.find(({ file }) => featureOfPlanPath(file));
  return {
    test,
    code: null,
    obstacle: problem ? unreadableFile(describeFault(problem.file, [problem])) : notMatched(test),
  };
}

export async function sightInPlans(
  commits: Commits,
  tests: TestIdentity[],
): Promise<{ sightings: Sighting[]; basis: PlansBasis }> {
  const { features, logs } = await snapshotAt(commits);
  const ownersOf = await ownersAt(commits.specs);
  const featureOf = (test: TestIdentity): FeatureSnapshot | undefined => features.get(planRefOf(test).feature);
  const planned = unique(tests.map(featureOf)).flatMap((feature) => (feature?.plan ? feature : []));
  return {
    sightings: tests.map((test) => ({ ...sight(test, featureOf(test)), owners: ownersOf(test.file) })),
    basis: {
      logs,
      features: Object.fromEntries(planned.map((feature) => [feature.id, featureBasis(feature, ownersOf)])),
    },
  };
}

function changesOf(tests: TestIdentity[]): Map<string, PlanChanges> {
  const byFeature = groupBy(tests.map(planRefOf), ({ feature }) => feature);
  return new Map([...byFeature].map(([feature, refs]) => [feature, new Map(refs.map(({ testId }) => [testId, null]))]));
}

/** To curation's edits and refusals, a removal is the same as retiring an orphan. */
export function planEditor(basis: PlansBasis): Editor {
  const ground = groundOfBasis(basis);
  return {
    editsOf: (tests) => editsOf(changesOf(tests), basis, ground),
    refusalOfEdit(test, others) {
      const { feature, testId } = planRefOf(test);
      const entry = ground.planOf(feature).tests.find(({ test_id }) => test_id === testId);
      if (!entry) return notMatched(test);
      return refusalOf({
        step: { kind: "retire_orphan", subject: suiteTest(feature, entry) },
        ground,
        suite: { changes: changesOf(others), survivors: new Set() },
        changes: changesOf([...others, test]),
      });
    },
  };
}
