"use client";

import type { ReactNode } from "react";
import { Button, type ButtonVariant } from "./button";
import { DialogButtons } from "./dialog";
import { Outcome } from "./outcome";
import { type ActionResult, useAction } from "./use-action";

interface ActionFormProps {
  action(form: FormData): Promise<ActionResult>;
  submit: string;
  variant?: ButtonVariant;
  /** Puts the fields and the button on one row. */
  isInline?: boolean;
  clearsOnSuccess?: boolean;
  /** Why it cannot be submitted, shown beside the button. */
  blockedBy?: string | null;
  /** For a form in a dialog, which ends with the same buttons as any other. */
  onCancel?(): void;
  children?: ReactNode;
}

export function ActionForm({
  action,
  submit,
  variant = "primary",
  isInline,
  clearsOnSuccess,
  blockedBy,
  onCancel,
  children,
}: ActionFormProps): ReactNode {
  const { run, isPending, result } = useAction();
  const button = (
    <Button type="submit" variant={variant} isBusy={isPending} disabled={!!blockedBy}>
      {submit}
    </Button>
  );
  const hindrance = blockedBy && <p className="text-muted">{blockedBy}</p>;
  return (
    <form
      method="post"
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        run(
          () => action(new FormData(form)),
          ({ ok }) => ok && clearsOnSuccess && form.reset(),
        );
      }}
    >
      <div className={isInline ? "flex flex-wrap items-end gap-2" : "space-y-3"}>
        {children}
        {onCancel ? (
          <>
            {hindrance}
            <DialogButtons onCancel={onCancel}>{button}</DialogButtons>
          </>
        ) : (
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            {button}
            {hindrance}
          </div>
        )}
      </div>
      <Outcome result={result} />
    </form>
  );
}
