import { Check, CircleAlert, CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import type { OpenQuestion } from "@/lib/formats/task-plan/model";
import { Badge } from "../ui/badge";
import { Row } from "../ui/section";
import type { PlanReview } from "./parts";
import { DialogButton } from "./plan-dialog";
import { AnswerDialog } from "./small-forms";

function QuestionBadge({ of: { answer, isBlocking } }: { of: OpenQuestion }): ReactNode {
  if (answer)
    return (
      <Badge tone="good" icon={Check}>
        Answered
      </Badge>
    );
  return isBlocking ? (
    <Badge tone="bad" icon={CircleAlert}>
      Blocks approval
    </Badge>
  ) : (
    <Badge icon={CircleHelp}>Open</Badge>
  );
}

export function QuestionRow({ shown, question }: { shown: PlanReview; question: OpenQuestion }): ReactNode {
  const { answer, proposedDefault } = question;
  return (
    <Row
      end={
        <>
          <QuestionBadge of={question} />
          <DialogButton
            shown={shown}
            label={answer ? "Change…" : "Answer…"}
            dialog={(props) => <AnswerDialog {...props} question={question} />}
          />
        </>
      }
    >
      <p className="font-medium">{question.question}</p>
      <p className={answer ? "whitespace-pre-wrap" : "text-muted"}>
        {answer || (proposedDefault ? `Proposed: ${proposedDefault}` : "The plan proposes no answer.")}
      </p>
    </Row>
  );
}
