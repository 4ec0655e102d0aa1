"use client";

import { type ReactNode, useState } from "react";
import { ActionForm } from "./action-form";
import { Button } from "./button";
import { Dialog } from "./dialog";
import type { ActionResult } from "./use-action";

interface FormButtonProps {
  label: ReactNode;
  title: string;
  description: string;
  submit: string;
  action(form: FormData): Promise<ActionResult>;
  blockedBy?: string | null;
  /** The form's fields. */
  children: ReactNode;
}

/** Opens a short form in a dialog, which stays open for a refusal. */
export function FormButton({ label, title, description, action, ...form }: FormButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  async function save(fields: FormData): Promise<ActionResult> {
    const result = await action(fields);
    if (result.ok && !result.goTo) close();
    return result;
  }
  return (
    <>
      <Button onClick={() => setOpen(true)}>{label}</Button>
      {isOpen && (
        <Dialog title={title} description={description} onClose={close}>
          <ActionForm action={save} onCancel={close} {...form} />
        </Dialog>
      )}
    </>
  );
}
