import { agentFor } from "@/lib/engines/task-plans/bands";
import { writeSectionedReport } from "@/lib/formats/change-report";
import { shortCommit } from "@/lib/formats/ids";
import type { PlanTask } from "@/lib/formats/task-plan/model";
import { plural } from "@/lib/formats/text";
import { type WorkspaceContext, workspaceUrl } from "../context";
import type { LoadedProposal } from "../proposals/kind";
import { basisOf, keyOf, requestOf } from "./basis";
import { summarizeGates } from "./gate-record";
import { evidenceOf } from "./items";
import { outcomeOf } from "./outcome";

/** The body of the pull request. Past a forge's limit, what a person let through is the last to be shortened. */
export function describePlan(ctx: WorkspaceContext, proposal: LoadedProposal, bodyLimit: number): string {
  const [outcome, { document, head }] = [outcomeOf(proposal), basisOf(proposal)];
  const { written, plan, schedule, gates } = outcome;
  const notes = new Map(
    proposal.items.flatMap((item) => {
      const evidence = evidenceOf(item);
      return evidence.type === "task" ? [[evidence.id, item.note]] : [];
    }),
  );
  const nameOf = ({ id, title }: PlanTask): string => (title ? `${id}: ${title}` : id);

  const flagged = gates
    .flatMap(({ misses }) => misses)
    .map((miss) => {
      const ruling = document.rulings.find(({ misses }) => misses.includes(keyOf(miss)));
      const facts = { Gate: miss.gate, Task: miss.task, "Let through by": ruling?.by, Why: ruling?.reason };
      return { name: miss.message, facts };
    });
  const descoped = plan.descoped.map(({ requirement, reason }) => ({ name: requirement, facts: { Why: reason } }));
  const questions = plan.openQuestions.map(({ question, answer }) => ({
    name: question,
    facts: { Answer: answer || "None yet" },
  }));
  const rejected = written.tasks
    .filter((task) => !plan.tasks.includes(task))
    .map((task) => ({ name: nameOf(task), facts: { "Reviewer's note": notes.get(task.id) } }));
  const tasks = plan.tasks.map((task) => {
    const score = schedule.scores[task.id]?.score ?? 0;
    const facts = {
      Wave: String(schedule.waves.findIndex((ids) => ids.includes(task.id)) + 1),
      Score: `${score}, for ${agentFor(score, schedule.table)}`,
      "Score overridden because": task.scoreOverride?.reason,
      Tests: task.tddSpec
        ?.map(({ requirement, disposition, coveredBy, file, reason }) =>
          [requirement, disposition, coveredBy || file, reason].filter(Boolean).join(", "),
        )
        .join("; "),
      "Reviewer's note": notes.get(task.id),
    };
    return { name: nameOf(task), facts };
  });

  const size = `${plural(plan.tasks.length, "task")} in ${plural(schedule.waves.length, "wave")}`;
  const summary = [
    `${requestOf(proposal).path} is a reviewed plan of ${size}, checked at ${shortCommit(head)}. It changes no code.`,
    `${summarizeGates(outcome)}.`,
  ];
  const sections = [
    { heading: "Tasks", entries: tasks, noun: "task" },
    { heading: "Rejected tasks", entries: rejected, noun: "task" },
    { heading: "Questions", entries: questions, noun: "question" },
    { heading: "Descoped requirements", entries: descoped, noun: "requirement" },
    { heading: "Flagged misses", entries: flagged, noun: "flag" },
  ];
  const reviewUrl = `${workspaceUrl(ctx)}/proposals/${proposal.number}`;
  return writeSectionedReport({ summary, sections, reviewUrl }, bodyLimit);
}
