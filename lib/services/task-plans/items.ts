import { fromJson, type ProposalItem } from "@/lib/adapters/database/client";
import { fingerprint } from "@/lib/engines/fingerprint";
import type { Placed, TaskPlan } from "@/lib/formats/task-plan/model";
import type { GatheredItem, LoadedProposal } from "../proposals/kind";
import type { PlanEvidence } from "./basis";

export const evidenceOf = ({ evidence }: ProposalItem): PlanEvidence => fromJson(evidence);

const PLACE: Record<keyof Placed, true> = { at: true, line: true, lines: true };

/** What a part says, wherever it is written. */
const digestOf = (part: object): string =>
  fingerprint(JSON.stringify(part, (key, value: unknown) => (key in PLACE ? undefined : value)));

function nameOf(evidence: PlanEvidence): string {
  if (evidence.type === "plan") return "plan";
  return evidence.type === "task" ? `task ${evidence.id}` : `question ${evidence.index} ${evidence.digest}`;
}

/**
 * The plan as a whole, its questions and its tasks. A task that a reviewer mends in place stays the same item. One that
 * changed in any other way is a new item, and so needs a new look.
 */
export function itemsFor(proposal: LoadedProposal, plan: TaskPlan, isMendedInPlace: boolean): GatheredItem[] {
  const known = new Map(proposal.items.map((item) => [nameOf(evidenceOf(item)), item]));
  const item = (evidence: PlanEvidence, isOptional = false): GatheredItem => {
    const earlier = known.get(nameOf(evidence));
    const isSame = earlier && (isMendedInPlace || !hasChanged(earlier, evidence));
    const key = isSame ? earlier.fingerprint : fingerprint(proposal.id, proposal.revision, evidence);
    return { fingerprint: key, evidence, isOptional, amendment: {} };
  };
  return [
    item({ type: "plan" }),
    ...plan.openQuestions.map(({ question, proposedDefault, isBlocking }, index) =>
      item({ type: "question", index, digest: fingerprint(question, proposedDefault) }, !isBlocking),
    ),
    ...plan.tasks.map((task) => item({ type: "task", id: task.id, digest: digestOf(task) })),
  ];
}

export function hasChanged(item: ProposalItem, now: PlanEvidence): boolean {
  const was = evidenceOf(item);
  return was.type === "task" && now.type === "task" && was.digest !== now.digest;
}
