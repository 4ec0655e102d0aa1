import { LRUCache } from "lru-cache";
import { fromJson } from "@/lib/adapters/database/client";
import { fingerprint } from "@/lib/engines/fingerprint";
import { runGates } from "@/lib/engines/task-plans/gates";
import type { GateName, Schedule } from "@/lib/engines/task-plans/model";
import { decidedPlan, type PlanDecisions } from "@/lib/engines/task-plans/review/decided-plan";
import { scheduleOf } from "@/lib/engines/task-plans/schedule";
import type { Settings } from "@/lib/formats/config";
import { diffFile } from "@/lib/formats/diff";
import { editPlanAtOnce } from "@/lib/formats/task-plan/edit";
import type { TaskPlan } from "@/lib/formats/task-plan/model";
import { encodeText } from "@/lib/formats/text";
import type { FileEdit, LoadedProposal } from "../proposals/kind";
import { basisOf, keyOf, type PlanBasis, requestOf, textOf } from "./basis";
import { evidenceOf } from "./items";
import { requireEdited, requirePlan } from "./plan-file";
import type { ReviewedGate, ReviewedMiss, Standing } from "./view";

/** What the text, the decisions and the rulings come to. */
export interface Outcome {
  text: string;
  written: TaskPlan;
  /** As decided. */
  plan: TaskPlan;
  /** The text of that. */
  finalText: string;
  edits: FileEdit[];
  gates: ReviewedGate[];
  /** Those that block approval. */
  openMisses: ReviewedMiss[];
  standing: Standing;
  schedule: Schedule;
  isOvertaken: boolean;
}

const DRIFTING_GATES: GateName[] = ["grounding", "evidence"];

function decisionsOf({ items }: LoadedProposal): PlanDecisions {
  const decisions: PlanDecisions = { rejectedTasks: new Set(), acceptedDefaults: new Set() };
  for (const item of items) {
    const evidence = evidenceOf(item);
    if (evidence.type === "task" && item.decision === "rejected") decisions.rejectedTasks.add(evidence.id);
    if (evidence.type === "question" && item.decision === "accepted") decisions.acceptedDefaults.add(evidence.index);
  }
  return decisions;
}

function reviewedGates(plan: TaskPlan, { survey, drift, document }: PlanBasis): ReviewedGate[] {
  const [flagged, own] = [new Set(document.rulings.flatMap(({ misses }) => misses)), new Set(drift?.ownMisses)];
  return runGates(plan, survey).map((result) => ({
    ...result,
    misses: result.misses.map((miss) => ({
      ...miss,
      isDrift: !!drift && DRIFTING_GATES.includes(miss.gate) && !own.has(keyOf(miss)),
      isFlagged: flagged.has(keyOf(miss)),
    })),
  }));
}

function standingOf(misses: ReviewedMiss[], { drift, document }: PlanBasis): Standing {
  const open = misses.filter(({ isFlagged }) => !isFlagged);
  if (open.length === 0) return misses.length > 0 ? "flagged" : "passed";
  // Without the plan's own commit, nothing shows that it was ever right.
  if (open.every(({ isDrift }) => isDrift) && drift?.changedFiles !== null) return "stale";
  return document.bounces > 1 ? "needs_decision" : "bounced";
}

export const isBouncing = ({ standing }: Outcome): boolean => standing === "bounced" || standing === "needs_decision";

function workOut(path: string, basis: PlanBasis, decisions: PlanDecisions, settings: Settings): Outcome {
  const { document, file } = basis;
  const text = textOf(document);
  const written = requirePlan(path, text);
  const { plan, edits } = decidedPlan(written, decisions);
  const finalText = requireEdited(() => editPlanAtOnce(text, edits));
  const gates = reviewedGates(plan, basis);
  const misses = gates.flatMap((gate) => gate.misses);
  const content = encodeText({ text: finalText, encoding: file?.encoding ?? "utf-8" });
  return {
    ...{ text, written, plan, finalText, gates },
    edits: finalText === file?.text ? [] : [{ path, content, diff: diffFile(path, file?.text ?? "", finalText) }],
    openMisses: misses.filter(({ isFlagged }) => !isFlagged),
    standing: standingOf(misses, basis),
    schedule: scheduleOf(plan, settings),
    isOvertaken: (file?.text ?? null) !== document.forkedFrom,
  };
}

// One look at the review asks for this several times, and a large plan takes a while to read.
const known = new LRUCache<string, Outcome>({ max: 20 });

/** With another basis, it is what the proposal would come to there. */
export function outcomeOf(proposal: LoadedProposal, basis = basisOf(proposal)): Outcome {
  const [decisions, settings] = [decisionsOf(proposal), fromJson<Settings>(proposal.settings)];
  const { bounces, rulings } = basis.document;
  const decided = [[...decisions.rejectedTasks], [...decisions.acceptedDefaults]];
  const key = fingerprint(basis.id, bounces, rulings.length, decided, settings);
  const outcome = known.get(key) ?? workOut(requestOf(proposal).path, basis, decisions, settings);
  known.set(key, outcome);
  return outcome;
}

/** A plan with misses has bounced at least once, even if it passed when it was submitted. */
export const bouncesOf = (proposal: LoadedProposal): number =>
  Math.max(basisOf(proposal).document.bounces, isBouncing(outcomeOf(proposal)) ? 1 : 0);
