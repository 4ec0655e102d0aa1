import { type ReactNode, useId } from "react";
import type { VerificationChoice, VerificationSource } from "@/lib/services/verification/view-types";
import { SelectField, TextField } from "../../ui/field";
import { SOURCES } from "../standing";
import type { Editing } from "./editing";
import { type ChosenSubject, likelySubject } from "./subject";

const optionsOf = (names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, name]));

interface SubjectFieldsProps extends Editing<ChosenSubject> {
  choices: VerificationChoice[];
  choice: VerificationChoice;
}

export function SubjectFields({ choices, choice, value, onChange }: SubjectFieldsProps): ReactNode {
  const { source, subject } = value;
  const listId = useId();
  const bound = {
    required: true,
    value: subject,
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...value, subject: target.value }),
  };
  const proposals = choice.proposals.map(({ number, title }) => [number, `#${number} ${title}`]);
  return (
    <div spellCheck={false} className="grid gap-3 sm:grid-cols-3">
      <SelectField
        label="Repository"
        options={optionsOf(choices.map(({ repository }) => repository))}
        value={choice.repository}
        onChange={({ target }) => onChange(likelySubject(choices[target.selectedIndex] ?? choice, source))}
      />
      <SelectField
        label="What to verify"
        options={SOURCES}
        value={source}
        onChange={({ target }) => onChange(likelySubject(choice, target.value as VerificationSource))}
      />
      {source === "branch" && <TextField label="Branch" list={listId} autoComplete="off" {...bound} />}
      {source === "pull_request" && <TextField label="Number or URL" {...bound} />}
      {source === "proposal" && (
        <SelectField
          label="Proposal"
          options={proposals.length > 0 ? Object.fromEntries(proposals) : { "": "None has been delivered here" }}
          {...bound}
        />
      )}
      {choice.checks.length > 0 && (
        <p className="wrap-anywhere text-muted sm:col-span-3">
          Last time, its baseline ran: {choice.checks.join(" · ")}
        </p>
      )}
      <datalist id={listId}>
        {choice.branches.map((branch) => (
          <option key={branch} value={branch} />
        ))}
      </datalist>
    </div>
  );
}
