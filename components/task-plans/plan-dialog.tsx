import { type ReactNode, useState } from "react";
import { FormDialog } from "../review/form-dialog";
import type { Reply } from "../review/use-review";
import { Button, type ButtonProps } from "../ui/button";
import type { PlanReview } from "./parts";

export const SMALL = "min-h-7! px-2! py-0.5! text-xs";

export interface PlanDialogProps {
  shown: PlanReview;
  onClose(): void;
}

interface DialogButtonProps extends Omit<ButtonProps, "children"> {
  shown: PlanReview;
  label: ReactNode;
  dialog(props: PlanDialogProps): ReactNode;
}

/** The dialog stays as it was made when it opened, so that what it saves is a change to what the person read. */
export function DialogButton({ shown, label, dialog, ...button }: DialogButtonProps): ReactNode {
  const [opened, setOpened] = useState<ReactNode>(null);
  if (!shown.canEdit) return null;
  return (
    <>
      <Button
        className={SMALL}
        {...button}
        onClick={() => shown.isSaving || setOpened(dialog({ shown, onClose: () => setOpened(null) }))}
      >
        {label}
      </Button>
      {opened}
    </>
  );
}

interface FieldsDialogProps<Values> extends Pick<PlanDialogProps, "onClose"> {
  title: string;
  description: string;
  submit: string;
  initial: Values;
  save(values: Values): Promise<Reply>;
  children(bind: (name: keyof Values) => Bound, values: Values): ReactNode;
}

interface Bound {
  value: string;
  onChange(event: { target: { value: string } }): void;
}

/** A form of text fields, each tied to its value by `bind`. */
export function FieldsDialog<Values extends Record<string, string>>({
  initial,
  save,
  children,
  ...dialog
}: FieldsDialogProps<Values>): ReactNode {
  const [values, setValues] = useState(initial);
  const bind = (name: keyof Values): Bound => ({
    value: values[name] ?? "",
    onChange: ({ target }) => setValues({ ...values, [name]: target.value }),
  });
  return (
    <FormDialog {...dialog} onSubmit={() => save(values)}>
      {children(bind, values)}
    </FormDialog>
  );
}
