import type { ReactNode } from "react";
import { type EntryValues, entryEdits, fieldsOf } from "@/lib/formats/task-plan/entry-edits";
import type { PlanTask, TddEntry } from "@/lib/formats/task-plan/model";
import { SelectField, TextArea, TextField } from "../ui/field";
import { FieldsDialog, type PlanDialogProps } from "./plan-dialog";

export const DISPOSITION_WORDS = new Map([
  ["new-surface", "New test"],
  ["behavior-change", "Changed test"],
  ["covered-by-existing", "Already covered"],
  ["no-behavior", "No behaviour to test"],
  ["no-runner", "No test runner"],
]);

const OPTIONS = Object.fromEntries([...DISPOSITION_WORDS].map(([name, words]) => [name, `${words} (${name})`]));
const CODE = { spellCheck: false, className: "[&_.control]:font-mono [&_.control]:text-xs" };

const blankFor = ({ requirements }: PlanTask): EntryValues => ({
  ...{ requirement: requirements?.[0] ?? "", disposition: "" },
  ...{ file: "", givenWhenThen: "", skeleton: "", coveredBy: "", reason: "" },
});

function valuesOf(task: PlanTask, entry: TddEntry | null): EntryValues {
  const { requirement, disposition, file, givenWhenThen, skeleton, coveredBy, reason } = entry ?? blankFor(task);
  const known = DISPOSITION_WORDS.has(disposition) ? disposition : "";
  return { requirement, disposition: known, file, givenWhenThen, skeleton, coveredBy, reason };
}

/** Changes a `tdd_spec` entry of the task, or adds one. */
export function ClaimDialog({
  shown,
  task,
  entry,
  onClose,
}: PlanDialogProps & { task: PlanTask; entry: TddEntry | null }): ReactNode {
  const risks = task.facets?.risks.map((risk) => risk.class).join(", ");
  const initial = valuesOf(task, entry);
  /** The old reason was for the old disposition, and the test that was said to cover the task is the likely one to change. */
  function switched(values: EntryValues, disposition: string): EntryValues {
    const isUntouched = values.reason === initial.reason || values.reason === "";
    const reason = isUntouched ? (disposition === initial.disposition ? initial.reason : "") : values.reason;
    const file = values.file || (task.declaredFiles.find((path) => initial.coveredBy.startsWith(path)) ?? "");
    return { ...values, disposition, reason, file };
  }
  return (
    <FieldsDialog
      title={`How ${task.id} is tested`}
      description={
        risks ? `It has a risk (${risks}), so it needs a new or a changed test.` : "Saving runs the gates again."
      }
      submit="Save"
      initial={initial}
      save={(values) =>
        shown.send({ type: "edit", edits: entryEdits(task, entry, values), label: `Make it ${values.disposition}` })
      }
      onClose={onClose}
    >
      {(bind, values, set) => (
        <>
          <div className="grid gap-3 sm:grid-cols-[minmax(0,1fr)_8rem]">
            <SelectField
              required
              label="Disposition"
              options={{ "": "Choose one", ...OPTIONS }}
              value={values.disposition}
              onChange={({ target }) => set(switched(values, target.value))}
            />
            <TextField label="Requirement" {...bind("requirement")} />
          </div>
          {fieldsOf(values.disposition).includes("skeleton") && (
            <>
              <TextField label="Test file" {...CODE} {...bind("file")} />
              <TextArea required label="Given, when, then" {...bind("givenWhenThen")} />
              <TextArea
                required
                label="Skeleton"
                hint="The test, as far as it can be written before the work."
                {...CODE}
                {...bind("skeleton")}
              />
            </>
          )}
          {fieldsOf(values.disposition).includes("coveredBy") && (
            <TextField
              required
              label="Covered by"
              hint="path, path:line or path::test name"
              {...CODE}
              {...bind("coveredBy")}
            />
          )}
          <TextArea
            required={values.disposition.startsWith("no-")}
            label="Reason"
            hint="Needed for having no test, and for departing from what the task's facets call for."
            {...bind("reason")}
          />
        </>
      )}
    </FieldsDialog>
  );
}
