"use client";

import type { ReactNode } from "react";
import { Button, type ButtonVariant } from "./button";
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
  children?: ReactNode;
}

export function ActionForm({
  action,
  submit,
  variant = "primary",
  isInline,
  clearsOnSuccess,
  blockedBy,
  children,
}: ActionFormProps): ReactNode {
  const { run, isPending, result } = useAction();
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
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <Button type="submit" variant={variant} isBusy={isPending} disabled={!!blockedBy}>
            {submit}
          </Button>
          {blockedBy && <p className="text-muted">{blockedBy}</p>}
        </div>
      </div>
      <Outcome result={result} />
    </form>
  );
}
