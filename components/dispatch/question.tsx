import { CircleAlert, CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import type { Choice, Question } from "@/lib/engines/dispatch/model";
import type { Asking } from "@/lib/services/dispatch/view-types";
import { ActionButton } from "../ui/action-button";
import type { ActionResult } from "../ui/use-action";
import { Findings } from "./findings";
import { Notice } from "./notice";

const HINTS: Record<Question["kind"], string | null> = {
  budget: "The budget is run_budget_dispatches, in the configuration.",
  batch: "What is done is saved. Look it over, and continue when you are ready.",
  stray: "Whichever you choose, its tests run next on what is left.",
  security: "The review is one more dispatch.",
  findings: "Trying again hands the findings to the agent command.",
  failed: "Trying again starts a new round of tries, and passes the failure on.",
  command: null,
  obstacle: "See to it, then continue.",
};

const CONFIRMATIONS: Partial<Record<Choice, { title: string; consequence: string }>> = {
  skip: {
    title: "Skip this task?",
    consequence: "Its work is thrown away, and the tasks that depend on it are held.",
  },
  accept: {
    title: "Accept the risk?",
    consequence: "The work is kept with its findings unmended, and the trace records your decision.",
  },
};

interface QuestionProps {
  asking: Asking;
  denial: string | null;
  answer(question: number, choice: Choice): Promise<ActionResult>;
}

export function DispatchQuestion({ asking, denial, answer }: QuestionProps): ReactNode {
  const { number, question, text, details, choices } = asking;
  const Icon = question.kind === "batch" ? CirclePause : CircleAlert;
  return (
    <Notice
      isAsking
      label="Your answer"
      icon={<Icon aria-hidden className="text-warn" />}
      title={text}
      lead={denial ?? HINTS[question.kind]}
    >
      {question.kind === "findings" ? (
        <Findings findings={question.findings} />
      ) : (
        details.length > 0 && (
          <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-page p-3 font-mono text-xs leading-5">
            {details.join("\n")}
          </pre>
        )
      )}
      {!denial && (
        <div className="flex flex-wrap gap-2">
          {choices.map(({ choice, label }, index) => (
            <ActionButton
              key={choice}
              variant={index === 0 ? "primary" : "secondary"}
              confirm={CONFIRMATIONS[choice]}
              action={answer.bind(null, number, choice)}
            >
              {label}
            </ActionButton>
          ))}
        </div>
      )}
    </Notice>
  );
}
