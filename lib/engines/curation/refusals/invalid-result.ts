import { isTestId } from "@/lib/formats/ids";
import { checkPlanTests, type Plan } from "@/lib/formats/plan";
import { editPlan, type PlanChanges, testsAfter } from "@/lib/formats/plan-edit";
import { memoize } from "../../collections";
import type { RefusalRule } from "./rule";

const MOST_VERDICTS_KEPT = 64;
const verdictsFor = memoize((_plan: Plan) => new Map<string, string | null>());

/** Unless the layout is simple, tries the edit on the real text. That verdict is kept, since every rescan asks again. */
function faultOf(plan: Plan, changes: PlanChanges): string | null {
  const [violation] = checkPlanTests(plan.feature, testsAfter(plan, changes));
  if (violation || plan.hasSimpleLayout) return violation?.message ?? null;
  const verdicts = verdictsFor(plan);
  const key = JSON.stringify([...changes]);
  const known = verdicts.get(key);
  if (known !== undefined) return known;
  const edit = editPlan(plan, changes);
  if (verdicts.size >= MOST_VERDICTS_KEPT) verdicts.clear();
  const fault = edit.ok ? null : edit.cause;
  verdicts.set(key, fault);
  return fault;
}

export const invalidResult: RefusalRule = ({ step, ground, changes }) => {
  const code = "invalid_result";
  if (step.kind === "rename") {
    const { feature } = step.subject;
    const remedy = "Ask for another id in the plan, or amend the candidate with one.";
    if (!isTestId(step.newId)) {
      return {
        code,
        reason: `the new id "${step.newId}" is malformed: use lower-case letters, digits and hyphens`,
        remedy,
      };
    }
    if (ground.planOf(feature).tests.some((test) => test.test_id === step.newId)) {
      return { code, reason: `the new id ${step.newId} is already taken in ${feature}`, remedy };
    }
  }
  for (const [feature, planChanges] of changes) {
    if (step.kind === "retire_orphan" && ground.planOf(feature).hasSimpleLayout) continue;
    const fault = faultOf(ground.planOf(feature), planChanges);
    if (!fault) continue;
    const remedy = "Amend the candidate, or mend the plan by hand.";
    return { code, reason: `the edited plan of ${feature} would not be valid: ${fault}`, remedy };
  }
  return null;
};
