"use client";

import { type ReactNode, useState } from "react";
import { Advice } from "./advice";
import { Button, type ButtonProps } from "./button";
import { Dialog, DialogButtons } from "./dialog";
import { Outcome } from "./outcome";
import { type ActionResult, useAction } from "./use-action";

interface ActionButtonProps extends Omit<ButtonProps, "onClick"> {
  action(): Promise<ActionResult>;
  /** Asks first, for what cannot be taken back. */
  confirm?: { title: string; consequence: string };
  /** Why it cannot be pressed, shown beside it. */
  blockedBy?: string | null;
  /** Shows the outcome in a dialog, where there is no room for it under the button. */
  reportsInDialog?: boolean;
}

export function ActionButton({
  action,
  confirm,
  blockedBy,
  reportsInDialog,
  children,
  ...button
}: ActionButtonProps): ReactNode {
  const { run, isPending, result } = useAction();
  const [dialog, setDialog] = useState<"question" | "outcome" | null>(null);
  const isDialogic = reportsInDialog || !!confirm;
  const start = (): void => run(action, ({ message }) => setDialog(message && isDialogic ? "outcome" : null));
  const close = (): void => setDialog(null);

  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Button
          {...button}
          isBusy={isPending}
          disabled={!!blockedBy}
          onClick={confirm ? () => setDialog("question") : start}
        >
          {children}
        </Button>
        {blockedBy && (
          <p className="text-muted">
            <Advice text={blockedBy} />
          </p>
        )}
      </div>
      {!isDialogic && <Outcome result={result} />}
      {dialog === "question" && confirm && (
        <Dialog title={confirm.title} description={confirm.consequence} onClose={close}>
          <DialogButtons onCancel={close}>
            <Button variant="danger" isBusy={isPending} onClick={start}>
              {children}
            </Button>
          </DialogButtons>
        </Dialog>
      )}
      {dialog === "outcome" && (
        <Dialog title={result?.ok ? "Done" : "That did not work"} onClose={close}>
          <Outcome result={result} />
        </Dialog>
      )}
    </div>
  );
}
