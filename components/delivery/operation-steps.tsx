import { Check, Circle, CircleAlert, Clock } from "lucide-react";
import type { ReactNode } from "react";
import type { OperationView } from "@/lib/services/delivery/view-operation";
import { ActionButton } from "../ui/action-button";
import { Advice } from "../ui/advice";
import { Callout } from "../ui/callout";
import { Spinner } from "../ui/spinner";
import type { ActionResult } from "../ui/use-action";

interface OperationStepsProps {
  operation: OperationView;
  retry(): Promise<ActionResult>;
  retryBlockedBy: string | null;
}

const TITLES: Record<string, string> = { failed: "This step failed", waiting: "This step is waiting" };

function markOf(step: OperationView["steps"][number], { status }: OperationView): ReactNode {
  if (step.status === "done" || status === "done") return <Check aria-label="Done" className="size-3.5 text-good" />;
  if (step.status === "to_do") return <Circle aria-label="To do" className="size-3.5 text-muted" />;
  if (status === "failed") return <CircleAlert aria-label="Failed" className="size-3.5 text-bad" />;
  return status === "waiting" ? <Clock aria-label="Waiting" className="size-3.5 text-warn" /> : <Spinner />;
}

export function OperationSteps({ operation, retry, retryBlockedBy }: OperationStepsProps): ReactNode {
  const { status, error, steps, attempts } = operation;
  return (
    <ol className="space-y-1.5">
      {steps.map((step) => (
        <li key={step.label} className="space-y-2">
          <p className="wrap-anywhere flex gap-2">
            <span className="mt-0.75">{markOf(step, operation)}</span> {step.label}
          </p>
          {step.status === "current" && error && (
            <Callout
              tone={status === "failed" ? "bad" : "warn"}
              role="status"
              title={TITLES[status] ?? `Attempt ${attempts} failed; trying again`}
            >
              <p>
                <Advice text={error} />
              </p>
              {status in TITLES && (
                <ActionButton action={retry} blockedBy={retryBlockedBy}>
                  Retry
                </ActionButton>
              )}
            </Callout>
          )}
        </li>
      ))}
    </ol>
  );
}
