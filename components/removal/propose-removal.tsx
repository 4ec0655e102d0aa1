"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionForm } from "../ui/action-form";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { TextArea } from "../ui/field";
import type { ActionResult } from "../ui/use-action";

interface ProposeRemovalProps {
  action(form: FormData): Promise<ActionResult>;
  blockedBy: string | null;
}

export function ProposeRemoval({ action, blockedBy }: ProposeRemovalProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Trash2 /> Propose removal
      </Button>
      {isOpen && (
        <Dialog
          title="Propose to remove this test"
          description="Winnow gathers the evidence and the exact edit for review. No file changes until that is approved."
          onClose={() => setOpen(false)}
        >
          <ActionForm action={action} submit="Draft the proposal" blockedBy={blockedBy}>
            <TextArea
              label="Why should it go?"
              hint="Shown in the pull request and the ledger."
              name="reason"
              required
            />
          </ActionForm>
        </Dialog>
      )}
    </>
  );
}
