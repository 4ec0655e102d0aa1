import type { OpenQuestion, PlanEdit, PlanPath, TaskPlan } from "@/lib/formats/task-plan/model";

export interface PlanDecisions {
  rejectedTasks: Set<string>;
  /** The indexes of the questions whose proposed default was accepted. */
  acceptedDefaults: Set<number>;
}

/** Deleting from the end leaves the indexes of what is still to be deleted as they were. */
const lastFirst = (left: PlanPath, right: PlanPath): number => Number(right.at(-1)) - Number(left.at(-1));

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
    .map(({ at }) => at)
    .sort(lastFirst)
    .map((at) => ({ at }));

  const plan = {
    ...written,
    tasks: written.tasks.filter(({ id }) => !decisions.rejectedTasks.has(id)),
    openQuestions: written.openQuestions.map((question, index) =>
      takesDefault(question, index) ? { ...question, answer: question.proposedDefault } : question,
    ),
  };
  return { plan, edits: [...answers, ...deletions] };
}
