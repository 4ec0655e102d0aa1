import { createContext, type ReactNode, use, useState } from "react";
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

const ShowDialog = createContext<(dialog: ReactNode) => void>(() => {});

/** Holds the open dialog, which must outlast its button: a colleague's change can take that away while someone types. */
export function DialogHost({ children }: { children: ReactNode }): ReactNode {
  const [dialog, show] = useState<ReactNode>(null);
  return (
    <ShowDialog value={show}>
      {children}
      {dialog}
    </ShowDialog>
  );
}

/** The dialog stays as it was made when it opened, so that what it saves is a change to what the person read. */
export function DialogButton({ shown, label, dialog, ...button }: DialogButtonProps): ReactNode {
  const show = use(ShowDialog);
  if (!shown.canEdit) return null;
  return (
    <Button className={SMALL} {...button} onClick={() => show(dialog({ shown, onClose: () => show(null) }))}>
      {label}
    </Button>
  );
}

interface FieldsDialogProps<Values> extends Pick<PlanDialogProps, "onClose"> {
  title: string;
  description: string;
  submit: string;
  initial: Values;
  save(values: Values): Promise<Reply>;
  children(bind: (name: keyof Values) => Bound, values: Values, set: (values: Values) => void): ReactNode;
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
      {children(bind, values, setValues)}
    </FormDialog>
  );
}
