import { groupBy } from "@/lib/engines/collections";
import type { Refusal } from "@/lib/engines/review/proposal";
import { agentFor } from "@/lib/engines/task-plans/bands";
import type { OpenQuestion, PlanTask } from "@/lib/formats/task-plan/model";
import { type AssessedItem, type Assessment, type LoadedProposal, NOT_DRAFTED } from "../proposals/kind";
import { basisOf, type PlanBasis, type PlanEvidence, requestOf } from "./basis";
import { evidenceOf } from "./items";
import { type Outcome, outcomeOf } from "./outcome";
import type { PlanItemDetail, ReviewedMiss } from "./view";

function refusalFor({ gate, message, isDrift }: ReviewedMiss, { standing }: Outcome): Refusal {
  const otherwise = isDrift
    ? "redo the plan, or go on with it flagged"
    : standing === "needs_decision"
      ? "or go on with it and say why"
      : "or submit the plan again";
  return { code: gate, reason: message.replace(/\.$/, ""), remedy: `Mend it, ${otherwise}.` };
}

/** What keeps the plan from being committed at all. */
export function fileRefusals(path: string, { obstacle }: PlanBasis, { isOvertaken }: Outcome): Refusal[] {
  if (obstacle)
    return [{ code: "file", reason: obstacle, remedy: "Decline the plan, and submit it for another path." }];
  if (!isOvertaken) return [];
  const reason = `${path} has changed in the repository, in a way that cannot be merged with this plan`;
  return [{ code: "file", reason, remedy: "Submit the whole text as it should be, or decline the plan." }];
}

function detailer({ written, plan, gates, schedule }: Outcome): (evidence: PlanEvidence) => PlanItemDetail {
  const tasks = new Map(written.tasks.map((task) => [task.id, task]));
  const misses = groupBy(
    gates.flatMap((gate) => gate.misses),
    ({ task }) => (task !== null && tasks.has(task) ? task : null),
  );
  const edges = plan.tasks.flatMap(({ id, dependsOn }) => dependsOn.map((on) => ({ id, on })));
  const dependents = groupBy(edges, ({ on }) => on);
  const waves = new Map(schedule.waves.flatMap((ids, index) => ids.map((id) => [id, index + 1])));
  const scores = new Map(Object.entries(schedule.scores));

  return (evidence) => {
    if (evidence.type === "plan") return { type: "plan", misses: misses.get(null) ?? [] };
    if (evidence.type === "question")
      return { type: "question", question: written.openQuestions[evidence.index] as OpenQuestion, misses: [] };
    const { id } = evidence;
    const score = scores.get(id) ?? null;
    return {
      ...{ type: "task", task: tasks.get(id) as PlanTask, misses: misses.get(id) ?? [], score },
      dependents: (dependents.get(id) ?? []).map((edge) => edge.id),
      agent: score && agentFor(score.score, schedule.table),
      wave: waves.get(id) ?? null,
    };
  };
}

function headingOf(detail: PlanItemDetail, path: string): Pick<AssessedItem, "label" | "subject" | "place"> {
  if (detail.type === "plan") return { label: "Plan", subject: "The plan as a whole", place: path };
  if (detail.type === "task") {
    const { id, title, line } = detail.task;
    return { label: "Task", subject: title ? `${id}: ${title}` : id, place: `${path}:${line}` };
  }
  const { question, isBlocking, line } = detail.question;
  return { label: isBlocking ? "Blocking question" : "Question", subject: question, place: `${path}:${line}` };
}

export function assess(proposal: LoadedProposal): Assessment {
  if (proposal.basis === null) return NOT_DRAFTED;
  const [{ path }, basis, outcome] = [requestOf(proposal), basisOf(proposal), outcomeOf(proposal)];
  const detailOf = detailer(outcome);
  const details = new Map(proposal.items.map((item) => [item.fingerprint, detailOf(evidenceOf(item))]));

  function assessItem(detail: PlanItemDetail): AssessedItem {
    const heading = headingOf(detail, path);
    const refusals = [
      ...(detail.type === "plan" ? fileRefusals(path, basis, outcome) : []),
      ...detail.misses.filter(({ isFlagged }) => !isFlagged).map((miss) => refusalFor(miss, outcome)),
    ].map((refusal) => ({ ...refusal, subject: detail.type === "task" ? detail.task.id : "The plan" }));
    const isRefused = refusals.length > 0;
    const isKept = detail.type === "question" ? !!detail.question.answer : detail.type === "plan" && !isRefused;
    return { ...heading, refusals, isRefused, isKept, owners: detail.type === "plan" ? basis.owners : [] };
  }

  const { written, plan, schedule } = outcome;
  const row = (label: string, after: number, before: number | null = null) => ({ label, before, after });
  return {
    items: new Map([...details].map(([key, detail]) => [key, assessItem(detail)])),
    edits: outcome.edits,
    effect: [
      row("Tasks", plan.tasks.length, plan.tasks.length === written.tasks.length ? null : written.tasks.length),
      row("Waves", schedule.waves.length),
      row("Open misses", outcome.openMisses.length),
    ],
    notes: [],
    preview: (fingerprint) => ({ diffs: [], detail: details.get(fingerprint) ?? null }),
  };
}
