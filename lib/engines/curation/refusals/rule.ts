import type { PlanChanges } from "@/lib/formats/plan-edit";
import type { Refusal } from "../../review/proposal";
import type { Step } from "../amendment";
import type { EditedSuite, PlanLookup } from "../edited-suite";
import type { SuiteTest } from "../finding";
import type { Protection } from "../protection";
import type { LogAccess } from "../snapshot";

/** What the refusals are checked against. */
export interface Ground {
  planOf: PlanLookup;
  protectionOf(feature: string): Protection;
  logs: LogAccess;
}

export interface Attempt {
  step: Step;
  ground: Ground;
  /** Before the step. */
  suite: EditedSuite;
  /** After the step, for the plans that it touches. */
  changes: Map<string, PlanChanges>;
}

export type RefusalRule = (attempt: Attempt) => Refusal | null;

export const removesTest = (step: Step): boolean => step.kind !== "relink" && step.kind !== "rename";

/** The tests whose logs must be clear. A rename retires its old id; a consolidation across features changes what both tests mean. */
export function guardedTests(step: Step): SuiteTest[] {
  if (step.kind === "relink") return [];
  const crossesFeatures = step.kind === "consolidate" && step.survivor.feature !== step.subject.feature;
  return crossesFeatures ? [step.subject, step.survivor] : [step.subject];
}
