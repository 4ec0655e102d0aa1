import { type ReactNode, useState } from "react";
import { FormDialog } from "../review/form-dialog";
import type { Reply } from "../review/use-review";
import { isTooLarge, SpecField, TOO_LARGE, textIn } from "./files";
import type { PlanDialogProps } from "./plan-dialog";

export function SpecDialog({ shown, onClose }: PlanDialogProps): ReactNode {
  const [file, setFile] = useState<File>();
  async function save(): Promise<Reply> {
    if (!file || isTooLarge(file)) return { refusal: file ? TOO_LARGE : "Choose a file.", touched: [] };
    // A browser refuses to read a file that has changed since it was chosen.
    const text = await textIn(file).catch(() => null);
    if (text === null) return { refusal: `${file.name} cannot be read. Choose it again.`, touched: [] };
    return shown.send({ type: "submit", spec: { name: file.name, text } });
  }
  return (
    <FormDialog
      title="Check against another spec"
      description="Saving runs the gates again. If a miss is left, that counts as a bounce."
      submit="Save and check"
      onSubmit={save}
      onClose={onClose}
    >
      <SpecField
        hint="Markdown. It stays with the proposal, and is not committed."
        onChange={({ target }) => setFile(target.files?.[0])}
      />
    </FormDialog>
  );
}
