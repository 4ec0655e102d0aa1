import { lazy, type ReactNode, Suspense } from "react";
import type { Action, PlanItem } from "@/lib/engines/harness/plan";
import { placeKey } from "@/lib/formats/test-code/place";
import type { HarnessAmendment } from "@/lib/services/harness/basis";
import type { ReviewItem, ReviewView } from "@/lib/services/proposals/view";
import { withoutIndent } from "../../review/test-source";
import { Choice, Fieldset, SelectField, TextArea, TextField } from "../../ui/field";
import { Code } from "../../ui/text";
import { ACTION_WORDS, detailOf, evidenceOf, FileClassBadge, isWritten, needsApproval, overviewOf } from "./parts";

const CodeEditor = lazy(() => import("../../ui/code-editor"));

interface FieldsProps {
  view: ReviewView;
  item: ReviewItem;
  value: HarnessAmendment;
  onChange(amendment: HarnessAmendment): void;
}

const CONSEQUENCES: Record<Action, string> = {
  keep: "Change nothing",
  rewrite: "Put a better test in its place",
  delete: "Take it out of its file",
  consolidate: "Fold them into one table",
  add: "Write a new test",
};

function ActionChoice({ item, value, onChange }: FieldsProps): ReactNode {
  const { actions } = detailOf(item);
  if (actions.length < 2) return null;
  return (
    <Fieldset legend="Action">
      <div className="grid gap-2 sm:auto-cols-fr sm:grid-flow-col">
        {actions.map((action) => (
          <div
            key={action}
            className="rounded-md border px-2.5 py-1.5 has-checked:border-accent has-checked:bg-accent-soft"
          >
            <Choice
              type="radio"
              name="action"
              label={ACTION_WORDS[action]}
              hint={CONSEQUENCES[action]}
              checked={action === (value.action ?? evidenceOf(item).finding.action)}
              onChange={() => onChange({ ...value, action })}
            />
          </div>
        ))}
      </div>
    </Fieldset>
  );
}

function TableFields({ item, value, onChange }: FieldsProps): ReactNode {
  const { title = "", leftOut = [] } = value;
  return (
    <>
      <TextField
        label="The table's title"
        hint="Optional. Without one, Winnow names it after its tests."
        value={title}
        onChange={({ target }) => onChange({ ...value, title: target.value })}
      />
      <Fieldset legend="Tests that become its rows">
        {evidenceOf(item).finding.tests.map((test) => {
          const key = placeKey(test);
          const others = leftOut.filter((other) => other !== key);
          return (
            <Choice
              key={key}
              type="checkbox"
              label={test.title}
              checked={!leftOut.includes(key)}
              onChange={({ target }) => onChange({ ...value, leftOut: target.checked ? others : [...others, key] })}
            />
          );
        })}
      </Fieldset>
    </>
  );
}

const guardedFiles = ({ files }: PlanItem): PlanItem["files"] => files.filter(needsApproval);

function FileApprovals({ view, item, value, onChange }: FieldsProps): ReactNode {
  const asked = guardedFiles(evidenceOf(item).finding);
  const limits = Object.values(overviewOf(view)?.scope ?? {}).flat();
  const paths = (value.files ?? []).map(({ path }) => path);
  const isAsked = (path: string): boolean => asked.some((file) => file.path === path);
  const approve = (all: string[]): void => onChange({ ...value, files: all.map((path) => ({ path })) });
  return (
    <>
      {asked.length > 0 && (
        <Fieldset legend="Files that need your approval by name">
          {asked.map((file) => (
            <Choice
              key={file.path}
              type="checkbox"
              label={
                <>
                  <Code>{file.path}</Code> <FileClassBadge file={file} />
                </>
              }
              checked={paths.includes(file.path)}
              onChange={({ target }) =>
                approve(target.checked ? [...paths, file.path] : paths.filter((path) => path !== file.path))
              }
            />
          ))}
        </Fieldset>
      )}
      {value.agent && (
        <TextArea
          label="Other files that it may edit"
          hint={`One path a line. ${limits.length > 0 ? `Naming production code or a shared helper approves it, within the scope limits: ${limits.join(", ")}.` : "This plan's scope limits allow no production code or shared helper."}`}
          spellCheck={false}
          value={paths.filter((path) => !isAsked(path)).join("\n")}
          onChange={({ target }) => approve([...paths.filter(isAsked), ...target.value.split("\n")])}
        />
      )}
    </>
  );
}

/** Inside a string of several lines, indentation is part of the value. */
const editable = (source: string): string => (/`|"""|'''/.test(source) ? source : withoutIndent(source));

function AuthorFields(props: FieldsProps): ReactNode {
  const { view, item, value, onChange } = props;
  const { finding, members } = evidenceOf(item);
  const agents = overviewOf(view)?.agents ?? [];
  const authors = {
    "": "Me, in the editor",
    ...Object.fromEntries(agents.map((name) => [name, `Agent command: ${name}`])),
  };
  return (
    <>
      {(agents.length > 0 || value.agent) && (
        <SelectField
          label="Written by"
          options={authors}
          value={value.agent ?? ""}
          onChange={({ target }) => onChange({ ...value, agent: target.value })}
        />
      )}
      {value.agent ? (
        <TextArea
          label="Instructions"
          hint="Optional. It also gets the finding, and runs only after approval."
          value={value.instructions ?? ""}
          onChange={({ target }) => onChange({ ...value, instructions: target.value })}
        />
      ) : (
        <div className="space-y-1">
          <p className="flex flex-wrap items-baseline justify-between gap-x-3 font-medium">
            The test{" "}
            <span className="font-normal text-muted">
              <Code>{finding.tests[0].file}</Code>
            </span>
          </p>
          <Suspense fallback={<div className="h-46 rounded-md border bg-panel" />}>
            <CodeEditor
              label="The test"
              path={finding.tests[0].file}
              initial={value.source ?? editable(members[0]?.source ?? "")}
              onChange={(source) => onChange({ ...value, source })}
            />
          </Suspense>
        </div>
      )}
      <FileApprovals {...props} />
    </>
  );
}

export function AmendmentFields(props: FieldsProps): ReactNode {
  const action = props.value.action ?? evidenceOf(props.item).finding.action;
  return (
    <>
      <ActionChoice {...props} />
      {action === "consolidate" && <TableFields {...props} />}
      {isWritten(action) && <AuthorFields {...props} />}
    </>
  );
}

/** Drops what the fields still hold for another action or author, which they keep in case the reviewer goes back. */
export function tidyAmendment(value: HarnessAmendment, finding: PlanItem): HarnessAmendment {
  const { action = finding.action, source, agent, instructions, title, leftOut } = value;
  const files = (value.files ?? [])
    .map(({ path }) => ({ path: path.trim() }))
    .filter(({ path }) => (agent ? path : guardedFiles(finding).some((file) => file.path === path)));
  return {
    ...(action !== finding.action && { action }),
    ...(action === "consolidate" && { title, leftOut }),
    ...(isWritten(action) && (agent ? { agent, instructions } : { source })),
    ...(isWritten(action) && files.length > 0 && { files }),
  };
}
