import { testKey } from "@/lib/formats/ids";
import type { Plan, PlanTest } from "@/lib/formats/plan";
import type { PlanChanges } from "@/lib/formats/plan-edit";
import type { Step } from "./amendment";
import type { SuiteTest } from "./finding";
import { consolidate, mergeDuplicate } from "./merge";

/** The plans as the steps taken so far leave them. */
export interface EditedSuite {
  changes: Map<string, PlanChanges>;
  /** The `testKey` of each test that has absorbed another. */
  survivors: Set<string>;
}

export type PlanLookup = (feature: string) => Plan;

export function copyOf(suite: EditedSuite): EditedSuite {
  return { changes: new Map(suite.changes), survivors: new Set(suite.survivors) };
}

/** Null once the test has been removed. */
export function currentEntry(suite: EditedSuite, test: SuiteTest): PlanTest | null {
  const changed = suite.changes.get(test.feature)?.get(test.testId);
  return changed === undefined ? test.entry : changed;
}

/** The changes that each plan concerned would have after the step, by feature. */
export function changesAfter(suite: EditedSuite, step: Step): Map<string, PlanChanges> {
  const touched = new Map<string, PlanChanges>();
  const change = ({ feature, testId }: SuiteTest, entry: PlanTest | null): void => {
    touched.set(feature, new Map(touched.get(feature) ?? suite.changes.get(feature)).set(testId, entry));
  };
  const entry = currentEntry(suite, step.subject) ?? step.subject.entry;

  if (step.kind === "relink") change(step.subject, { ...entry, covers: step.covers });
  else if (step.kind === "rename") change(step.subject, { ...entry, test_id: step.newId });
  else change(step.subject, null);

  if ("survivor" in step) {
    const survivor = { original: step.survivor, current: currentEntry(suite, step.survivor) ?? step.survivor.entry };
    const merged = (step.kind === "dedup" ? mergeDuplicate : consolidate)(survivor, { ...step.subject, entry });
    const { covers = merged.covers, expected = merged.expected } = step;
    change(
      step.survivor,
      covers === merged.covers && expected === merged.expected ? merged : { ...merged, covers, expected },
    );
  }
  return touched;
}

export function takeStep(suite: EditedSuite, step: Step, changes: Map<string, PlanChanges>): void {
  for (const [feature, planChanges] of changes) suite.changes.set(feature, planChanges);
  if ("survivor" in step) suite.survivors.add(testKey(step.survivor));
}
