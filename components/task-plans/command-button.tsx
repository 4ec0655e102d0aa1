import { type ReactNode, useState } from "react";
import { Button, type ButtonProps } from "../ui/button";
import { Callout } from "../ui/callout";
import type { PlanReview } from "./parts";
import { SMALL } from "./plan-dialog";

interface CommandButtonProps extends ButtonProps {
  shown: PlanReview;
  command: Parameters<PlanReview["send"]>[0];
}

/** For a row that wraps: a refusal takes a line of its own at the row's end. */
export function CommandButton({ shown, command, ...button }: CommandButtonProps): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  if (!shown.canEdit) return null;
  async function send(): Promise<void> {
    setBusy(true);
    setRefusal((await shown.send(command)).refusal);
    setBusy(false);
  }
  return (
    <>
      <Button
        className={`${SMALL} wrap-anywhere max-w-full text-left`}
        {...button}
        isBusy={isBusy}
        disabled={shown.isSaving}
        onClick={send}
      />
      {refusal && (
        <div className="order-last basis-full">
          <Callout tone="bad" role="alert">
            {refusal}
          </Callout>
        </div>
      )}
    </>
  );
}
