import { clsx } from "clsx";
import type { ReactNode } from "react";
import { TextArea, TextField } from "../../ui/field";
import { Code } from "../../ui/text";
import { NEW_SCENARIO, type RequestDraft } from "./draft";
import { binder, CODE_FIELD, type Editing, List } from "./editing";
import { Part } from "./part";
import { ScenarioFields } from "./scenario-fields";

interface RequestFieldsProps extends Editing<RequestDraft> {
  /** Beside the button that adds a scenario. */
  importer: ReactNode;
  /** The commands that the repository's last verification discovered. */
  checks: string[];
}

export function RequestFields({ importer, checks, ...editing }: RequestFieldsProps): ReactNode {
  const { value: draft } = editing;
  const bind = binder(editing);
  const set = (change: Partial<RequestDraft>): void => editing.onChange({ ...draft, ...change });
  return (
    <>
      <Part title="Spec" lead="What the change promises, and where it may and may not go.">
        <TextArea label="Requirements" placeholder="Exports are paged." {...bind("requirements")} />
        <div spellCheck={false} className={clsx("grid gap-3 sm:grid-cols-2", CODE_FIELD)}>
          <TextArea label="Expected files" hint="A path or glob on each line." {...bind("expectedFiles")} />
          <TextArea
            label="Files to leave alone"
            hint="MUST-NOT-DO: a change to any of these ends the cycle."
            {...bind("mustNotDo")}
          />
        </div>
        <TextArea
          rows={1}
          label="Other rules"
          hint="In words, one on each line. No machine checks them, and the report says so."
          {...bind("proseRules")}
        />
      </Part>
      <Part title="Commands" lead="They must pass, beside the build, tests and lint that Winnow finds.">
        {checks.length > 0 && (
          <p className="text-muted">
            Last time it found <Code>{checks.join(", ")}</Code>.
          </p>
        )}
        <List
          noun="Command"
          fresh={{ command: "", evidencePath: null as string | null }}
          value={draft.commands}
          onChange={(commands) => set({ commands })}
        >
          {({ name, remove, value, onChange }) => (
            <div spellCheck={false} className={clsx("flex flex-wrap items-end gap-3", CODE_FIELD)}>
              <TextField label={name} className="min-w-40 flex-1" {...binder({ value, onChange })("command")} />
              <TextField
                label="Evidence file"
                placeholder="Winnow's own"
                value={value.evidencePath ?? ""}
                onChange={({ target }) => onChange({ ...value, evidencePath: target.value || null })}
              />
              {remove}
            </div>
          )}
        </List>
      </Part>
      <Part title="Application" lead="Requests go only to what this starts. Leave it empty if every step is a command.">
        <div spellCheck={false} className={clsx("grid gap-3 sm:grid-cols-[1fr_1.3fr_6rem]", CODE_FIELD)}>
          <TextField label="Start command" hint="It gets PORT." {...bind("start")} />
          <TextField label="Ready when this answers" {...bind("ready")} />
          <TextField label="Within seconds" inputMode="numeric" {...bind("readyWithinSeconds")} />
        </div>
      </Part>
      <Part title="Scenarios" lead="One good path is enough. Winnow derives probes from it, in six categories.">
        <List
          noun="Scenario"
          fresh={NEW_SCENARIO}
          more={importer}
          value={draft.scenarios}
          onChange={(scenarios) => set({ scenarios })}
        >
          {({ name, ...scenario }) => (
            <fieldset aria-label={name} className="min-w-0 rounded-lg border p-3">
              <ScenarioFields {...scenario} />
            </fieldset>
          )}
        </List>
      </Part>
      <Part title="Scope" lead="Filled in from git.">
        <TextArea label="Changed files" spellCheck={false} className={CODE_FIELD} {...bind("changedFiles")} />
        <TextField label="Summary" {...bind("summary")} />
      </Part>
    </>
  );
}
