import type { ReactNode } from "react";
import { CAUSE_NAMES, CAUSES, type Cause, causeLabel } from "@/lib/engines/diagnosis/causes";
import type { TestDiagnoses } from "@/lib/services/diagnosis/view";
import { ActionForm } from "../ui/action-form";
import { Badge } from "../ui/badge";
import { Choice, Fieldset, TextArea } from "../ui/field";
import { Aside } from "../ui/text";
import { Time } from "../ui/time";
import type { DiagnosisActions } from "./actions";

function CauseName({ cause }: { cause: Cause }): ReactNode {
  return (
    <>
      <span className="font-medium">{causeLabel(cause)}</span>{" "}
      <span className="font-mono text-muted text-xs">{cause}</span>
    </>
  );
}

interface CausePanelProps extends Pick<TestDiagnoses, "picked" | "suggestion"> {
  /** Null for someone who may not pick. */
  pick: ReturnType<DiagnosisActions["pickCause"]> | null;
}

export function CausePanel({ picked, suggestion, pick }: CausePanelProps): ReactNode {
  if (!picked && !suggestion && !pick) return null;
  const preset = picked?.cause ?? suggestion?.cause;
  return (
    <div className="wrap-anywhere space-y-2 rounded-lg border p-3">
      {picked && (
        <div>
          Cause: <CauseName cause={picked.cause} />
          {picked.note && <p className="whitespace-pre-wrap">{picked.note}</p>}
          <Aside>
            Picked by {picked.pickedBy} <Time of={picked.pickedAt} />.
          </Aside>
        </div>
      )}
      {suggestion && suggestion.cause !== picked?.cause && (
        <p>
          Suggested cause: <CauseName cause={suggestion.cause} />
          <Aside>{suggestion.reason}</Aside>
        </p>
      )}
      {pick && (
        // A new key closes it once a pick is saved.
        <details key={picked?.pickedAt.getTime()}>
          <summary className="w-fit text-accent">{picked ? "Change the cause" : "Pick the cause"}</summary>
          <div className="pt-2">
            <ActionForm submit="Save the cause" action={pick}>
              <Fieldset legend="Why is it flaky?">
                <div className="grid gap-x-4 gap-y-1 md:grid-cols-2">
                  {CAUSE_NAMES.map((cause) => (
                    <Choice
                      key={cause}
                      type="radio"
                      name="cause"
                      value={cause}
                      required
                      defaultChecked={cause === preset}
                      hint={CAUSES[cause][1]}
                      label={
                        <>
                          <CauseName cause={cause} />{" "}
                          {cause === suggestion?.cause && <Badge tone="accent">Suggested</Badge>}
                        </>
                      }
                    />
                  ))}
                </div>
              </Fieldset>
              <TextArea label="Note" name="note" defaultValue={picked?.note} />
            </ActionForm>
          </div>
        </details>
      )}
    </div>
  );
}
