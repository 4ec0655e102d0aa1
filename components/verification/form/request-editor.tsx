import { clsx } from "clsx";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { draftOfScenario } from "./draft";
import type { Editing } from "./editing";
import { ImportPlan, type PlanSource } from "./import-plan";
import { RequestFields } from "./request-fields";
import { type Sheet, typed } from "./sheet";

const CodeEditor = dynamic(() => import("../../ui/code-editor"), {
  ssr: false,
  loading: () => <div className="h-[11.4rem] rounded-md border border-edge" />,
});

const FACES = { form: "Form", markdown: "Markdown" };

export function FaceSwitch({ face, onTurn }: { face: Sheet["face"]; onTurn(): void }): ReactNode {
  return (
    <fieldset aria-label="Edit as" className="flex gap-0.5 rounded-md border bg-panel p-0.5">
      {Object.entries(FACES).map(([name, label]) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === face}
          onClick={() => name === face || onTurn()}
          className={clsx(
            "rounded px-2.5 py-0.5 font-medium",
            name === face ? "bg-page ring-1 ring-edge" : "text-muted hover:text-ink",
          )}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

interface RequestEditorProps extends Editing<Sheet> {
  /** A new `key` opens the Markdown afresh, on `line`. */
  opening: { key: number; line?: number };
  plans: PlanSource;
  checks: string[];
}

export function RequestEditor({ value: sheet, onChange, opening, plans, checks }: RequestEditorProps): ReactNode {
  const { face, draft, text } = sheet;
  if (face === "markdown")
    return (
      <CodeEditor
        key={opening.key}
        label="The request"
        path="qa-request.md"
        holds="file"
        initial={text}
        line={opening.line}
        onChange={(changed) => onChange(typed(sheet, { text: changed }))}
      />
    );
  const importer = (
    <ImportPlan
      {...plans}
      taken={draft.scenarios.map(({ id }) => id)}
      onImport={(added) =>
        onChange(typed(sheet, { draft: { ...draft, scenarios: [...draft.scenarios, ...added.map(draftOfScenario)] } }))
      }
    />
  );
  return (
    <RequestFields
      importer={importer}
      checks={checks}
      value={draft}
      onChange={(changed) => onChange(typed(sheet, { draft: changed }))}
    />
  );
}
