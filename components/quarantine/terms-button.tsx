"use client";

import { type ReactNode, useState } from "react";
import type { TermsForm } from "@/lib/services/quarantine/form";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Outcome } from "../ui/outcome";
import { type ActionResult, UNREACHABLE } from "../ui/use-action";
import { type Subject, TermsDialog } from "./terms-dialog";

/** Asks for the form when pressed, since it takes a read of CODEOWNERS that a table should not make for every row. */
export function TermsButton({ children, ...subject }: Subject & { children: ReactNode }): ReactNode {
  const [form, setForm] = useState<ActionResult<TermsForm> | null>(null);
  const open = async (): Promise<void> => setForm(await subject.actions.getForm(subject.test).catch(() => UNREACHABLE));
  const close = (): void => setForm(null);
  return (
    <>
      <Button onClick={open}>{children}</Button>
      {form?.ok && form.value && <TermsDialog {...subject} form={form.value} onClose={close} />}
      {form && !form.ok && (
        <Dialog title="That did not work" onClose={close}>
          <Outcome result={form} />
        </Dialog>
      )}
    </>
  );
}
