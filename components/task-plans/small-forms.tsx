import type { ReactNode } from "react";
import type { Score } from "@/lib/engines/task-plans/model";
import { END, type OpenQuestion, type PlanTask } from "@/lib/formats/task-plan/model";
import { SelectField, TextArea, TextField } from "../ui/field";
import { FieldsDialog, type PlanDialogProps } from "./plan-dialog";

export function DescopeDialog({ shown, requirement, onClose }: PlanDialogProps & { requirement: string }): ReactNode {
  return (
    <FieldsDialog
      title={`Descope ${requirement}`}
      description="The plan will say that it leaves this requirement out, and why."
      submit="Descope"
      initial={{ reason: "" }}
      save={({ reason }) => shown.send({ type: "descope", requirement, reason })}
      onClose={onClose}
    >
      {(bind) => <TextArea required label="Reason" {...bind("reason")} />}
    </FieldsDialog>
  );
}

export function AssignDialog({ shown, requirement, onClose }: PlanDialogProps & { requirement: string }): ReactNode {
  const { tasks } = shown.plan;
  const options = Object.fromEntries(tasks.map(({ id, title }) => [id, `${id} ${title}`]));
  return (
    <FieldsDialog
      title={`Give ${requirement} to a task`}
      description="The task will name it among its requirements."
      submit="Save"
      initial={{ task: "" }}
      save={({ task }) => {
        const edits = tasks.flatMap(({ id, at }) =>
          id === task ? { at: [...at, "requirements", END], value: requirement } : [],
        );
        return shown.send({ type: "edit", edits, label: `Give ${requirement} to ${task}` });
      }}
      onClose={onClose}
    >
      {(bind) => <SelectField required label="Task" options={{ "": "Choose a task", ...options }} {...bind("task")} />}
    </FieldsDialog>
  );
}

export function AnswerDialog({ shown, question, onClose }: PlanDialogProps & { question: OpenQuestion }): ReactNode {
  const index = shown.plan.openQuestions.findIndex(({ at }) => at.join() === question.at.join());
  return (
    <FieldsDialog
      title="Answer the question"
      description={question.question}
      submit="Save answer"
      initial={{ answer: question.answer || question.proposedDefault }}
      save={({ answer }) => shown.send({ type: "answer", question: index, answer })}
      onClose={onClose}
    >
      {(bind) => <TextArea required label="Answer" hint="It is written into the plan." {...bind("answer")} />}
    </FieldsDialog>
  );
}

export function OverrideDialog({
  shown,
  task,
  score,
  onClose,
}: PlanDialogProps & { task: PlanTask; score: Score }): ReactNode {
  return (
    <FieldsDialog
      title={`Override the score of ${task.id}`}
      description={`Its facets add up to ${score.sum}. The score picks the agent command, and whether the work can get a security review.`}
      submit="Override"
      initial={{ score: String(score.score), reason: task.scoreOverride?.reason ?? "" }}
      save={(values) =>
        shown.send({ type: "score", task: task.id, score: Number(values.score), reason: values.reason })
      }
      onClose={onClose}
    >
      {(bind) => (
        <>
          <TextField required type="number" min={0} max={100} label="Score" className="w-24" {...bind("score")} />
          <TextArea required label="Reason" {...bind("reason")} />
        </>
      )}
    </FieldsDialog>
  );
}

export function OverruleDialog({ shown, onClose }: PlanDialogProps): ReactNode {
  return (
    <FieldsDialog
      title="Go on in spite of the misses?"
      description="They stay flagged, here and in the pull request, with your name and your reason. A new miss still blocks approval."
      submit="Go on"
      initial={{ reason: "" }}
      save={({ reason }) => shown.send({ type: "overrule", reason })}
      onClose={onClose}
    >
      {(bind) => <TextArea required label="Reason" {...bind("reason")} />}
    </FieldsDialog>
  );
}

export function RedoDialog({ shown, onClose }: PlanDialogProps): ReactNode {
  return (
    <FieldsDialog
      title="Have the plan redone?"
      description="This proposal is declined, with the later commits as the reason. The new plan is checked as a proposal of its own."
      submit="Decline, to be redone"
      initial={{}}
      save={() => shown.send({ type: "staleness", choice: "redo" })}
      onClose={onClose}
    >
      {() => null}
    </FieldsDialog>
  );
}
