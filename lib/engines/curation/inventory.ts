import type { Regression } from "@/lib/formats/event-log";
import { refOf, type TestRef } from "@/lib/formats/ids";
import { linesOfIds, type PlanTest } from "@/lib/formats/plan";
import { groupBy, uniqueBy } from "../collections";
import { historyOf, type TestHistory } from "./history";
import type { FeatureSnapshot, Snapshot } from "./snapshot";
import { CURATION_TASK_TYPE, type FeatureTask, tasksOf } from "./tasks";
import { coveredLabels, criteriaOf, type Trace, type TraceState, traceFeature } from "./tracing";

export interface TestRecord extends TestRef, TestHistory {
  entry: PlanTest;
  line: number;
  state: TraceState;
  criteria: string[];
}

export interface CriterionRecord {
  id: string;
  text: string;
  tests: TestRef[];
}

/** What the suite's pages show of one feature. */
export interface FeatureRecord {
  id: string;
  digest: string;
  title: string;
  planPath: string | null;
  criteria: CriterionRecord[];
  struckCriteria: { id: string; text: string }[];
  openRegressions: Regression[];
  curationTasks: FeatureTask[];
  tests: TestRecord[];
}

function testRecord(feature: FeatureSnapshot, trace: Trace, line: number): TestRecord {
  const { testId, entry } = trace.test;
  const { failures, isProtected, timeline } = historyOf(feature, testId);
  return {
    feature: feature.id,
    testId,
    failures,
    isProtected,
    timeline,
    entry,
    line,
    state: trace.state,
    criteria: coveredLabels(trace),
  };
}

function titleOf(feature: FeatureSnapshot): string {
  const title = feature.documents.find(({ content }) => content.title)?.content.title ?? "";
  return title.replace(feature.id, "").replace(/^[\s:\-\u2010-\u2015]+/, "");
}

/** Describes the features whose digest is not the known one. A digest takes in the features that cite it and that it cites. */
export function changedFeatures(snapshot: Snapshot, knownDigests: ReadonlyMap<string, string>): FeatureRecord[] {
  const features = [...snapshot.features.values()];
  const links = features.flatMap((feature) =>
    [...traceFeature(snapshot, feature).cited.keys()].map((cited) => ({ feature, cited })),
  );
  const citing = groupBy(links, ({ cited }) => cited);

  return features.flatMap((feature) => {
    const { traces, cited } = traceFeature(snapshot, feature);
    const citers = citing.get(feature.id)?.map((link) => link.feature) ?? [];
    const digest = [feature, ...citers, ...cited.values()].map((related) => related?.digest).join("+");
    if (knownDigests.get(feature.id) === digest) return [];

    const covering = [...traces, ...citers.flatMap((citer) => traceFeature(snapshot, citer).traces)];
    const testsOf = (id: string): TestRef[] =>
      covering
        .filter(({ covered }) => covered.some((claim) => claim.feature === feature.id && claim.criterion === id))
        .map(({ test }) => refOf(test));
    const { defined, struck } = criteriaOf(feature);
    const lines = feature.plan && linesOfIds(feature.plan.content);
    return {
      id: feature.id,
      digest,
      title: titleOf(feature),
      planPath: feature.plan?.path ?? null,
      criteria: defined.map(({ id, text }) => ({ id, text, tests: testsOf(id) })),
      struckCriteria: uniqueBy(struck, ({ id }) => id).map(({ id, text }) => ({ id, text })),
      openRegressions: feature.log?.content.regressions.filter(({ resolvedAt }) => resolvedAt === null) ?? [],
      curationTasks: tasksOf(feature).filter(({ type }) => type === CURATION_TASK_TYPE),
      tests: traces.map((trace) => testRecord(feature, trace, lines?.get(trace.test.testId) ?? 1)),
    };
  });
}
