import { refOf } from "@/lib/formats/ids";
import { compareText } from "@/lib/formats/text";
import { unique } from "../collections";
import { type CurationItem, evaluate, type StepOutcome } from "./evaluate";
import type { Ground } from "./ground";

export interface Budgeted {
  items: CurationItem[];
  /** Plans with something to propose that wait for a later pass. */
  deferredPlans: string[];
}

const plansActedOn = (outcomes: StepOutcome[]): string[] =>
  outcomes.filter(({ refusal }) => !refusal).map(({ step }) => step.subject.feature);

/**
 * Takes the items of at most `budget` plans, stalest first. A plan with only refusals costs nothing, and one with only
 * suggestions comes last: either could otherwise hold its place for ever.
 */
export function withinBudget(
  items: CurationItem[],
  ground: Ground,
  budget: number | "all",
  lastCommitTime: (feature: string) => number,
): Budgeted {
  const { outcomes } = evaluate(items, ground);
  const outcomesOf = (item: CurationItem): StepOutcome[] => outcomes.get(item.finding.fingerprint) ?? [];
  const stalestFirst = (isOptional: boolean): string[] =>
    items
      .filter((item) => item.isOptional === isOptional)
      .flatMap((item) => plansActedOn(outcomesOf(item)))
      .sort((a, b) => lastCommitTime(a) - lastCommitTime(b) || compareText(a, b));
  const deferredPlans = budget === "all" ? [] : unique([...stalestFirst(false), ...stalestFirst(true)]).slice(budget);

  const deferred = new Set(deferredPlans);
  const kept = items.flatMap((item) => {
    const subjects = outcomesOf(item).map(({ step }) => step.subject);
    const leaveOut = subjects.filter(({ feature }) => deferred.has(feature)).map(refOf);
    if (leaveOut.length === subjects.length) return [];
    return leaveOut.length > 0 ? { ...item, amendment: { leaveOut } } : item;
  });
  return { items: kept, deferredPlans };
}
