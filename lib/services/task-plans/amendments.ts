import { z } from "zod";
import type { Survey } from "@/lib/engines/task-plans/gates/survey";
import { valueAt } from "@/lib/engines/task-plans/review/rebase-edits";
import type { PlanEdit, TaskPlan } from "@/lib/formats/task-plan/model";
import { requirementKey } from "@/lib/formats/task-plan/references";
import { shorten } from "@/lib/formats/text";
import { found, ServiceError } from "../errors";
import { lineField, textField } from "../fields";
import { fileTextField, uploadField } from "./plan-file";

export const versionField = z.int().min(0);
export const reasonField = textField("A reason", 2000).min(1, "A reason is needed.");

const edit = z.object({
  at: z
    .array(z.union([lineField("A key", 200), z.int().min(0)]))
    .min(1)
    .max(20),
  value: z.json().optional(),
});
const scoreField = z.int("A score is a whole number from 0 to 100.").min(0).max(100);

export const amendmentInput = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("edit"),
    edits: z.array(edit).min(1).max(1000),
    label: textField("A label", 1000).optional(),
  }),
  z.object({ type: z.literal("descope"), requirement: lineField("A requirement"), reason: reasonField }),
  z.object({
    type: z.literal("answer"),
    question: z.int().min(0),
    answer: textField("An answer", 2000).min(1, "An answer is needed."),
  }),
  z.object({
    type: z.literal("score"),
    task: z.string(),
    score: scoreField.nullable(),
    reason: textField("A reason", 2000),
  }),
  z.object({ type: z.literal("submit"), text: fileTextField.optional(), spec: uploadField.optional() }),
]);

export type Submission = Extract<z.output<typeof amendmentInput>, { type: "submit" }>;
export type InPlaceAmendment = Exclude<z.output<typeof amendmentInput>, { type: "submit" }>;

function describeEdits(plan: TaskPlan, edits: PlanEdit[], label: string | undefined): string {
  const edited = plan.tasks.filter((task) => edits.some(({ at }) => task.at.every((key, depth) => at[depth] === key)));
  const subject = edited.length > 0 ? shorten(edited.map(({ id }) => id).join(", "), 80) : "the plan";
  return `Amended ${subject}: ${label || shorten(edits.map(({ at }) => at.join(".")).join(", "), 200)}`;
}

/** An amendment as edits of the plan that its author saw. `readData` gives that plan's document, as it is written. */
export function editsFor(
  amendment: InPlaceAmendment,
  { plan, readData, survey }: { plan: TaskPlan; readData(): unknown; survey: Survey },
): { edits: PlanEdit[]; summary: string } {
  switch (amendment.type) {
    case "edit":
      return { edits: amendment.edits, summary: describeEdits(plan, amendment.edits, amendment.label) };
    case "descope": {
      const { requirement, reason } = amendment;
      const isIt = (id: string): boolean => requirementKey(id) === requirementKey(requirement);
      if (!survey.spec?.requirements.some(({ id }) => isIt(id)))
        throw new ServiceError("invalid", `The plan's spec has no requirement ${requirement}.`);
      const known = plan.descoped.findIndex((entry) => isIt(entry.requirement));
      const at = ["descoped", known === -1 ? plan.descoped.length : known];
      return { edits: [{ at, value: { requirement, reason } }], summary: `Descoped ${requirement}: ${reason}` };
    }
    case "answer": {
      const { at, question } = found(plan.openQuestions[amendment.question], "That question");
      const { answer } = amendment;
      // A question may be written as bare text, which has no place for an answer.
      const isBare = typeof valueAt(readData(), at) !== "object";
      const edits = [isBare ? { at, value: { question, answer } } : { at: [...at, "answer"], value: answer }];
      return { edits, summary: `Answered "${shorten(question, 100)}": ${answer}` };
    }
    case "score": {
      const { task: id, score, reason } = amendment;
      const task = found(
        plan.tasks.find((known) => known.id === id),
        "That task",
      );
      const at = [...task.at, "score_override"];
      if (score === null) return { edits: [{ at }], summary: `Removed the override of ${id}'s score` };
      if (!reason) throw new ServiceError("invalid", "Overriding a score needs a reason.");
      return { edits: [{ at, value: { score, reason } }], summary: `Set the score of ${id} to ${score}: ${reason}` };
    }
  }
}
