import type { ReactNode } from "react";
import { TextArea } from "../ui/field";
import { FormButton } from "../ui/form-button";
import type { ActionResult } from "../ui/use-action";

export function LiftButton({ action }: { action(form: FormData): Promise<ActionResult> }): ReactNode {
  return (
    <FormButton
      label="Lift early…"
      title="Lift the quarantine early"
      description="The test has not had its clean runs. Its failures will fail the build again at once."
      submit="Lift the quarantine"
      action={action}
    >
      <TextArea label="Reason" hint="Shown on its page and in the ledger." name="reason" required maxLength={1000} />
    </FormButton>
  );
}
