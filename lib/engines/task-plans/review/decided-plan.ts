import type { OpenQuestion, PlanEdit, TaskPlan } from "@/lib/formats/task-plan/model";

export interface PlanDecisions {
  rejectedTasks: Set<string>;
  /** The indexes of the questions whose proposed default was accepted. */
  acceptedDefaults: Set<number>;
}

/** The plan as the decisions leave it, still with the places of its text, and the edits that would make the text say so. */
export function decidedPlan(written: TaskPlan, decisions: PlanDecisions): { plan: TaskPlan; edits: PlanEdit[] } {
  const takesDefault = ({ answer, proposedDefault }: OpenQuestion, index: number): boolean =>
    !answer && !!proposedDefault && decisions.acceptedDefaults.has(index);
  const answers = written.openQuestions
    .filter(takesDefault)
    .map(({ at, proposedDefault }) => ({ at: [...at, "answer"], value: proposedDefault }));

  const rejected = written.tasks.filter(({ id }) => decisions.rejectedTasks.has(id));
  const deletions = rejected
    .flatMap((task) => [task, ...(task.tddSpec ?? []).filter(({ at }) => at[0] !== task.at[0])])
    .map(({ at }) => ({ at }));

  const plan = {
    ...written,
    tasks: written.tasks.filter(({ id }) => !decisions.rejectedTasks.has(id)),
    openQuestions: written.openQuestions.map((question, index) =>
      takesDefault(question, index) ? { ...question, answer: question.proposedDefault } : question,
    ),
  };
  return { plan, edits: [...answers, ...deletions] };
}
