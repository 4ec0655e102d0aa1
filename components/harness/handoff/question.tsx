"use client";

import type { ReactNode } from "react";
import { CHOICE_LABELS } from "@/lib/engines/dispatch/model";
import { detailsOf } from "@/lib/engines/dispatch/questions";
import type { Answer } from "@/lib/engines/harness/apply/run";
import type { FileDiff } from "@/lib/formats/diff";
import type { OpenQuestion } from "@/lib/services/harness/handoff/view";
import { DiffView } from "../../diff/diff-view";
import { ActionButton } from "../../ui/action-button";
import { Section } from "../../ui/section";
import type { ActionResult } from "../../ui/use-action";
import { FixForm, RepairForm } from "./answer-forms";

const BUTTONS: Partial<Record<Answer["choice"], string>> = {
  confirm: "Run exactly this",
  use_ci: "Push, and let CI run it",
  drop: "Leave it out",
  blame_code: "The test is right",
  blame_test: "The test is wrong",
  refuse: "Do not fix it here",
  approve: "Approve these edits",
  reject: "Decline them",
  resume: "Resume",
  exceed: CHOICE_LABELS.exceed,
  review: CHOICE_LABELS.review,
  waive: CHOICE_LABELS.waive,
  retry: CHOICE_LABELS.retry,
  accept: CHOICE_LABELS.accept,
};
const PRIMARY: Answer["choice"][] = ["confirm", "approve", "resume", "review", "retry"];
const BLOCK = "wrap-anywhere whitespace-pre-wrap rounded-md border bg-panel p-3 font-mono text-xs leading-5";

interface QuestionProps {
  asking: OpenQuestion;
  diffs: FileDiff[];
  denial: string | null;
  answer(input: { question: number; answer: unknown }): Promise<ActionResult>;
}

export function Question({ asking, diffs, denial, answer }: QuestionProps): ReactNode {
  const { number, question, choices } = asking;
  const send = (given: object): Promise<ActionResult> => answer({ question: number, answer: given });
  const line = question.kind === "command" ? question.line : undefined;
  const details =
    question.kind === "waves" ? detailsOf(question.question) : "fault" in question ? question.fault.details : [];
  return (
    <Section title="Your answer" lead={denial} className="space-y-3 rounded-lg border p-4">
      {line && <pre className={BLOCK}>{line}</pre>}
      {details.length > 0 && <pre className={BLOCK}>{details.join("\n\n")}</pre>}
      {question.kind === "second_approval" && <DiffView diffs={diffs} />}
      {!denial && choices.includes("edit") && <RepairForm asking={asking} send={send} />}
      {!denial && choices.includes("fix_by_hand") && <FixForm asking={asking} send={send} />}
      {!denial && (
        <div className="flex flex-wrap gap-2">
          {choices.map(
            (choice) =>
              BUTTONS[choice] && (
                <ActionButton
                  key={choice}
                  variant={PRIMARY.includes(choice) ? "primary" : "secondary"}
                  action={() => send({ choice, line })}
                >
                  {BUTTONS[choice]}
                </ActionButton>
              ),
          )}
        </div>
      )}
    </Section>
  );
}
