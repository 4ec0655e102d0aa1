import type { ReactNode } from "react";
import { shorten } from "@/lib/formats/text";
import type { TermsForm } from "@/lib/services/quarantine/form";
import { Button } from "../ui/button";
import { Dialog, DialogButtons } from "../ui/dialog";
import { SelectField, TextArea, TextField } from "../ui/field";
import { Outcome } from "../ui/outcome";
import { useAction } from "../ui/use-action";
import type { QuarantineActions } from "./actions";
import { describeVariants } from "./parts";

export interface Subject {
  actions: QuarantineActions;
  test: number;
  /** The quarantine to change. Without it, one is started. */
  quarantine?: string;
}

function ownerHint({ people, codeOwners }: TermsForm): string {
  const rule = "One person, due within 24 hours of the start.";
  if (codeOwners.length === 0 || people.some(({ isSuggested }) => isSuggested)) return rule;
  return `${rule} CODEOWNERS names ${shorten(codeOwners.join(", "), 100)}, but no single member.`;
}

export function TermsDialog({
  actions,
  test,
  quarantine,
  form,
  onClose,
}: Subject & { form: TermsForm; onClose(): void }): ReactNode {
  const { run, isPending, result } = useAction();
  const people = form.people.map(({ id, name, isSuggested }) => [id, isSuggested ? `${name} (code owner)` : name]);
  const nobody = quarantine && form.ownerId ? {} : { "": "Nobody yet" };

  function save(fields: FormData): void {
    const terms = Object.fromEntries(fields);
    // Only what was edited, so that it does not undo what someone else has changed meanwhile.
    const edits = Object.entries(terms).filter(([name, value]) => value !== form[name as keyof TermsForm]);
    run(
      () => (quarantine ? actions.change(quarantine, Object.fromEntries(edits)) : actions.start(test, terms)),
      ({ ok }) => ok && onClose(),
    );
  }

  return (
    <Dialog
      title={`${quarantine ? "Change the quarantine of" : "Quarantine"} “${shorten(form.testName, 100)}”`}
      description={
        quarantine
          ? undefined
          : `It still runs, but “winnow results gate” lets the build pass when it fails. ${describeVariants(form.otherVariants)}`
      }
      onClose={onClose}
    >
      <form
        method="post"
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          save(new FormData(event.currentTarget));
        }}
      >
        {!quarantine && <TextArea label="Reason" name="reason" required maxLength={1000} />}
        <SelectField
          label="Owner"
          name="ownerId"
          defaultValue={form.ownerId}
          options={{ ...nobody, ...Object.fromEntries(people) }}
          hint={ownerHint(form)}
        />
        <TextField
          label="Fix by"
          name="fixBy"
          type="date"
          required
          defaultValue={form.fixBy}
          hint={`By ${form.latestFixBy} at the latest, two sprints from the start. Once the date passes, Winnow proposes the test's removal and files a P1 bug.`}
        />
        <Outcome result={result} />
        <DialogButtons onCancel={onClose}>
          <Button type="submit" variant="primary" isBusy={isPending}>
            {quarantine ? "Save" : "Quarantine"}
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
