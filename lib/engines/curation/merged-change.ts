import { isDeepStrictEqual } from "node:util";
import type { CuratedPayload } from "@/lib/formats/events";
import type { PlanTest } from "@/lib/formats/plan";
import type { RecoveredReport } from "@/lib/formats/recovered-report";
import { unique } from "../collections";
import { type CandidateKind, type SuiteTest, suiteTest } from "./finding";
import { scopeOf } from "./report";

export interface MergedPlan {
  feature: string;
  before: PlanTest[];
  after: PlanTest[];
}

export interface TestChanges {
  removed: SuiteTest[];
  added: SuiteTest[];
  edited: SuiteTest[];
}

export function testChangesOf(plans: MergedPlan[]): TestChanges {
  const changes: TestChanges = { removed: [], added: [], edited: [] };
  for (const { feature, before, after } of plans) {
    const former = new Map(before.map((test) => [test.test_id, test]));
    for (const test of after) {
      const was = former.get(test.test_id);
      if (!isDeepStrictEqual(was, test)) changes[was ? "edited" : "added"].push(suiteTest(feature, test));
      former.delete(test.test_id);
    }
    changes.removed.push(...[...former.values()].map((test) => suiteTest(feature, test)));
  }
  return changes;
}

/** The diff says which tests changed. The body is believed only about why, and about survivors whose entry needed no edit. */
function explain(
  { removed, added, edited }: TestChanges,
  report: RecoveredReport,
): { kinds: CandidateKind[]; ids: string[] } {
  const kinds: CandidateKind[] = [];
  const ids: string[] = [];
  for (const test of removed) {
    const claim = report.accepted.find(({ kind, testIds }) => kind !== "relink" && testIds.includes(test.testId));
    const successor = added.find(
      ({ feature, testId, entry }) =>
        feature === test.feature &&
        (testId === claim?.keepId || isDeepStrictEqual({ ...entry, test_id: test.testId }, test.entry)),
    );
    const isMerge = claim?.kind === "dedup" || claim?.kind === "consolidate";
    // A shortened body has no headings, and leaves only its scope to go by.
    const scope =
      report.accepted.length === 0 && report.scope !== "mixed" && report.scope !== "rename" ? report.scope : null;
    kinds.push(isMerge ? claim.kind : successor ? "rename" : (scope ?? "retire_orphan"));
    const keptId = successor?.testId ?? (isMerge ? claim.keepId : null);
    ids.push(test.testId, ...(keptId ? [keptId] : []));
  }
  const absorbsUnnamed =
    report.accepted.length === 0 && kinds.some((kind) => kind === "dedup" || kind === "consolidate");
  for (const { testId } of [...added, ...edited].filter((test) => !ids.includes(test.testId))) {
    if (!absorbsUnnamed) kinds.push("relink");
    ids.push(testId);
  }
  return { kinds, ids: unique(ids) };
}

/** Null when the merge changed no test. */
export function curatedPayload(url: string, plans: MergedPlan[], report: RecoveredReport): CuratedPayload | null {
  const changes = testChangesOf(plans);
  const { kinds, ids } = explain(changes, report);
  if (ids.length === 0) return null;

  // A refused test that someone removed by hand did leave the suite, and the event must say so.
  const refused = report.refused.flatMap(({ testId, feature, reason }) => {
    const isGone = changes.removed.some((test) => test.testId === testId && test.feature === feature);
    return feature && !isGone ? { test_id: testId, feature_correlation_id: feature, reason } : [];
  });
  const touched = [...changes.removed, ...changes.added, ...changes.edited];
  const isOnlyRefused = (id: string): boolean =>
    refused.some(({ test_id }) => test_id === id) &&
    touched.every(
      ({ testId, feature }) =>
        testId !== id || refused.some((test) => test.test_id === id && test.feature_correlation_id === feature),
    );
  const affected = ids.filter((id) => !isOnlyRefused(id));
  const { plansScanned, regressionEventsConsulted } = report;

  return {
    curation_pr_url: url,
    scope: scopeOf(kinds),
    affected_test_ids: affected.length > 0 ? affected : ids,
    affected_feature_correlation_ids: unique(touched.map(({ feature }) => feature)).sort(),
    ...(plansScanned !== null && regressionEventsConsulted !== null
      ? { scan_summary: { plans_scanned: plansScanned, regression_events_consulted: regressionEventsConsulted } }
      : {}),
    ...(refused.length > 0 ? { refused_candidates: refused } : {}),
  };
}

/** How what merged departs from what was approved, in a sentence a test. */
export function departuresFromApproval(approved: MergedPlan[], merged: MergedPlan[]): string[] {
  const fates = (plans: MergedPlan[]): Map<string, { verb: string; entry: PlanTest }> =>
    new Map(
      Object.entries(testChangesOf(plans)).flatMap(([verb, tests]: [string, SuiteTest[]]) =>
        tests.map(({ feature, testId, entry }) => [`${testId} on ${feature}`, { verb, entry }] as const),
      ),
    );
  const [wanted, happened] = [fates(approved), fates(merged)];
  return unique([...wanted.keys(), ...happened.keys()]).flatMap((test) => {
    const [plan, fact] = [wanted.get(test), happened.get(test)];
    if (!fact) return `${test} was approved to be ${plan?.verb}, but was not.`;
    if (plan?.verb !== fact.verb) return `${test} was ${fact.verb}, which was not approved.`;
    return fact.verb === "removed" || isDeepStrictEqual(plan.entry, fact.entry)
      ? []
      : `${test} merged with other text than was approved.`;
  });
}
