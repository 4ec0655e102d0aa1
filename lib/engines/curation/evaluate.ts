import { compareTests } from "@/lib/formats/ids";
import { editPlan, type PlanChanges } from "@/lib/formats/plan-edit";
import type { DecodedText } from "@/lib/formats/text";
import type { Doubted } from "../review/claims";
import type { Decision, Refusal } from "../review/proposal";
import { type Amendment, type Step, stepsOf } from "./amendment";
import { changesAfter, copyOf, type EditedSuite, type PlanLookup, takeStep } from "./edited-suite";
import type { Finding } from "./finding";
import type { Ground } from "./ground";
import { refusalOf } from "./refusals";

export interface CurationItem extends Doubted {
  finding: Finding;
  amendment: Amendment;
  decision: Decision;
  /** A suggestion, which nobody has to decide on and nothing counts on. */
  isOptional: boolean;
}

export interface StepOutcome {
  step: Step;
  refusal: Refusal | null;
}

export interface Evaluation {
  /** By fingerprint. For an item that is not accepted, what accepting it would give. */
  outcomes: Map<string, StepOutcome[]>;
  /** What the accepted items do to the plans. */
  accepted: EditedSuite;
  /** The same, were every undecided proposal accepted too. */
  proposed: EditedSuite;
}

/** A relinked `covers` must reach its survivor, and a test is renamed only if it stays. */
const PHASES: Record<Step["kind"], number> = { relink: 0, retire_orphan: 1, dedup: 1, consolidate: 1, rename: 2 };

function takeTogether(
  items: CurationItem[],
  suite: EditedSuite,
  ground: Ground,
  outcomes: Evaluation["outcomes"],
): void {
  const steps = items
    .flatMap(({ finding, amendment, unverified }) =>
      stepsOf(finding, amendment).map((step) => ({ step, key: finding.fingerprint, unverified })),
    )
    .sort((a, b) => PHASES[a.step.kind] - PHASES[b.step.kind] || compareTests(a.step.subject, b.step.subject));
  for (const { step, key, unverified } of steps) {
    const changes = changesAfter(suite, step);
    const refusal = unverified ?? refusalOf({ step, ground, suite, changes });
    if (!refusal) takeStep(suite, step, changes);
    outcomes.set(key, [...(outcomes.get(key) ?? []), { step, refusal }]);
  }
}

/** Checks every refusal. This is the only way from decisions to edits, so no decision can get round one. */
export function evaluate(items: CurationItem[], ground: Ground): Evaluation {
  const outcomes: Evaluation["outcomes"] = new Map();
  const isAccepted = (item: CurationItem): boolean => item.decision === "accepted";
  const isProposed = (item: CurationItem): boolean => item.decision === "undecided" && !item.isOptional;

  const accepted: EditedSuite = { changes: new Map(), survivors: new Set() };
  takeTogether(items.filter(isAccepted), accepted, ground, outcomes);
  const proposed = copyOf(accepted);
  takeTogether(items.filter(isProposed), proposed, ground, outcomes);
  for (const item of items) {
    if (!isAccepted(item) && !isProposed(item)) takeTogether([item], copyOf(accepted), ground, outcomes);
  }
  return { outcomes, accepted, proposed };
}

export interface EditedPlan {
  feature: string;
  before: DecodedText;
  after: DecodedText;
}

export function editedPlans(changes: ReadonlyMap<string, PlanChanges>, planOf: PlanLookup): EditedPlan[] {
  return [...changes.keys()].sort().flatMap((feature) => {
    const plan = planOf(feature);
    const edit = editPlan(plan, changes.get(feature) ?? new Map());
    if (!edit.ok) throw new Error(`An edit to ${feature} passed the refusals, yet ${edit.cause}.`);
    return edit.source.text === plan.source.text ? [] : { feature, before: plan.source, after: edit.source };
  });
}
