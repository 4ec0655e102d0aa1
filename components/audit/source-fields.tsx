"use client";

import { type ReactNode, useState } from "react";
import { plural } from "@/lib/formats/text";
import type { AuditChoice } from "@/lib/services/audit/start";
import type { AuditSource } from "@/lib/services/audit/store";
import { Advice } from "../ui/advice";
import { Choice, Fieldset, SelectField, TextField } from "../ui/field";
import { SOURCES } from "./standing";

const HINTS: Record<AuditSource, string> = {
  tasks: "Does each completed task have a test for all that it asks?",
  pull_request: "Does it weaken a test? Open ones are audited as they change.",
  range: "What happened to the tests between two commits?",
};

const optionsOf = (names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, name]));

function Revisions({ source, choice }: { source: AuditSource; choice: AuditChoice }): ReactNode {
  const isRange = source === "range";
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <TextField
        label="Base"
        name="base"
        spellCheck={false}
        required={isRange}
        placeholder={isRange ? `${choice.defaultBranch}~5` : "Each task's own baseline"}
        hint={`${isRange ? "A" : "Optional. A"} branch or commit from before the work.`}
      />
      <TextField
        label="Head"
        name="head"
        spellCheck={false}
        placeholder={choice.defaultBranch}
        hint="Optional. The work as it stands."
      />
    </div>
  );
}

export function SourceFields({ choices, initial }: { choices: AuditChoice[]; initial: AuditChoice }): ReactNode {
  const [repository, setRepository] = useState(initial.repository);
  const [source, setSource] = useState<AuditSource>(initial.slugs.length > 0 ? "tasks" : "pull_request");
  const choice = choices.find((each) => each.repository === repository) ?? initial;
  const { slugs, defaultBranch, checksBlock } = choice;
  return (
    <div className="space-y-4">
      <SelectField
        label="Repository"
        name="repository"
        className="max-w-sm"
        options={optionsOf(choices.map((each) => each.repository))}
        value={repository}
        onChange={({ target }) => setRepository(target.value)}
      />
      <Fieldset legend="What to audit">
        {(Object.keys(SOURCES) as AuditSource[]).map((each) => (
          <Choice
            key={each}
            type="radio"
            name="source"
            value={each}
            label={SOURCES[each]}
            hint={HINTS[each]}
            checked={each === source}
            onChange={() => setSource(each)}
          />
        ))}
      </Fieldset>
      {source === "tasks" && (
        <>
          <TextField
            key={repository}
            required
            label="Folder"
            name="slug"
            list="task-folders"
            className="max-w-sm"
            autoComplete="off"
            spellCheck={false}
            defaultValue={slugs.length === 1 ? slugs[0] : ""}
            hint={`Its name under .compozy/tasks, where ${defaultBranch} has ${plural(slugs.length, "folder")}.`}
          />
          <datalist id="task-folders">
            {slugs.map((slug) => (
              <option key={slug} value={slug} />
            ))}
          </datalist>
        </>
      )}
      {source === "pull_request" ? (
        <TextField required label="Number or URL" name="pullRequest" className="max-w-sm" spellCheck={false} />
      ) : (
        <Revisions source={source} choice={choice} />
      )}
      <Choice
        key={`${repository} ${source}`}
        type="checkbox"
        name="runsChecks"
        label="Run the repository's checks too"
        hint={
          checksBlock ? (
            <Advice text={checksBlock} />
          ) : (
            "Install, lint, build and tests, in a throwaway checkout. No task passes without them."
          )
        }
        disabled={!!checksBlock}
        defaultChecked={!checksBlock && source === "tasks"}
      />
    </div>
  );
}
