import { curationKind } from "../curation/kind";
import { harnessKind } from "../harness/kind";
import { removalKind } from "../removal/kind";
import { reopeningKind } from "../reopening/kind";
import { restoreKind } from "../restore/kind";
import { taskPlanKind } from "../task-plans/kind";
import type { ProposalKind } from "./kind";

const KINDS: Record<string, ProposalKind> = {
  curation: curationKind,
  harness: harnessKind,
  removal: removalKind,
  reopening: reopeningKind,
  restore: restoreKind,
  task_plan: taskPlanKind,
};

export function kindOf({ kind }: { kind: string }): ProposalKind {
  const known = KINDS[kind];
  if (!known) throw new Error(`This Winnow does not know proposals of the kind "${kind}".`);
  return known;
}

/** The kinds that a workspace can have. Only plans are curated. */
export function kindLabels(hasPlans: boolean): Record<string, string> {
  const kinds = Object.entries(KINDS).filter(([, kind]) => hasPlans || kind !== curationKind);
  return Object.fromEntries(kinds.map(([name, { label }]) => [name, label]));
}
