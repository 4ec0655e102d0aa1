import { CircleAlert, CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import type { Choice, Question } from "@/lib/engines/dispatch/model";
import type { Asking } from "@/lib/services/dispatch/view-types";
import { ActionButton } from "../ui/action-button";
import { Advice } from "../ui/advice";
import type { ActionResult } from "../ui/use-action";
import { Findings } from "./findings";
import { Notice } from "./notice";

const FAILURE_LINES = 4;

const HINTS: Record<Question["kind"], string> = {
  budget: "Go over it this once, or cancel and change it in Settings → Configuration.",
  batch: "What is done is saved. Look it over, and continue when you are ready.",
  stray: "Whichever you choose, its tests run next on what is left.",
  security: "The review is one more dispatch.",
  findings: "Trying again hands the findings to the agent command.",
  failed: "Its steps, below, have the logs. Trying again passes the failure on, with a fresh count of tries.",
  command: "It runs on the server, in a throwaway checkout.",
  obstacle: "Nothing more is handed out until that is mended. Then continue.",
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

function detailOf({ question, details }: Asking): ReactNode {
  if (question.kind === "findings") return <Findings findings={question.findings} />;
  const lines = details.flatMap((detail) => detail.split("\n"));
  const hasLog = question.kind === "failed" && question.setback.logId !== null;
  return (
    details.length > 0 && (
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-page p-3 font-mono text-xs leading-5">
        {(hasLog ? lines.filter((line) => line.trim()).slice(0, FAILURE_LINES) : lines).join("\n")}
      </pre>
    )
  );
}

export function DispatchQuestion({ asking, denial, answer }: QuestionProps): ReactNode {
  const { number, question, text, choices } = asking;
  const Icon = question.kind === "batch" ? CirclePause : CircleAlert;
  const buttons = choices.map(({ choice, label }, index) => (
    <ActionButton
      key={choice}
      variant={index === 0 ? "primary" : "secondary"}
      confirm={CONFIRMATIONS[choice]}
      action={answer.bind(null, number, choice)}
    >
      {label}
    </ActionButton>
  ));
  return (
    <Notice
      isAsking
      label="Your answer"
      icon={<Icon aria-hidden className="text-warn" />}
      title={<Advice text={text} />}
      lead={<Advice text={denial ?? HINTS[question.kind]} />}
      actions={!denial && buttons}
    >
      {detailOf(asking)}
    </Notice>
  );
}
