"use client";

import { clsx } from "clsx";
import { type ChangeEvent, type ReactNode, useState } from "react";
import { ActionButton } from "../ui/action-button";
import { Button } from "../ui/button";
import { Options } from "../ui/field";
import { Outcome } from "../ui/outcome";
import { type ActionResult, useAction } from "../ui/use-action";

interface SettingEditorProps {
  label: string;
  value: string;
  /** Empty for a value that is typed. */
  choices: string[];
  isLong: boolean;
  save(form: FormData): Promise<ActionResult>;
  /** Given when the workspace has a value of its own. */
  reset?(): Promise<ActionResult>;
}

/** Its Save button comes with the first edit, and the control keeps its place. */
export function SettingEditor({ label, value, choices, isLong, save, reset }: SettingEditorProps): ReactNode {
  const { run, isPending, result } = useAction();
  const [edited, setEdited] = useState(value);
  const control = {
    name: "value",
    "aria-label": label,
    value: edited,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>): void => setEdited(target.value),
    className: clsx("control min-w-0 tabular-nums", isLong ? "w-56" : "w-28"),
  };
  return (
    <form
      method="post"
      className="max-w-sm space-y-2"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        run(() => save(form));
      }}
    >
      <div className="flex items-start gap-2 sm:flex-row-reverse">
        {choices.length > 0 ? (
          <select {...control}>
            <Options of={Object.fromEntries(choices.map((choice) => [choice, choice]))} />
          </select>
        ) : (
          <input autoComplete="off" {...control} />
        )}
        {edited !== value ? (
          <Button type="submit" variant="primary" isBusy={isPending}>
            Save
          </Button>
        ) : (
          reset && (
            <ActionButton variant="quiet" reportsInDialog aria-label={`Reset ${label}`} action={reset}>
              Reset
            </ActionButton>
          )
        )}
      </div>
      <Outcome result={result} />
    </form>
  );
}
