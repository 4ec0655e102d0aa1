"use client";

import { type ReactNode, useState } from "react";
import { DropZone } from "../intake/drop-zone";
import { ActionForm } from "../ui/action-form";
import { Choice, Fieldset, SelectField, TextField } from "../ui/field";
import type { ActionResult } from "../ui/use-action";
import { isTooLarge, SpecField, TOO_LARGE, textIn } from "./files";
import { usePlanText } from "./plan-text";

interface NewPlanFormProps {
  repositories: string[];
  action(form: FormData): Promise<ActionResult>;
  blockedBy: string | null;
}

/** A pasted plan is named after its run, so that two do not ask for one path. */
function nameFor(id: string, text: string): string {
  const stem = id
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 80);
  return `${stem || "plan"}.${text.trimStart().startsWith("{") ? "json" : "yaml"}`;
}

export function NewPlanForm({ repositories, action, blockedBy }: NewPlanFormProps): ReactNode {
  const [isGiven, setGiven] = useState(true);
  const [chosen, setChosen] = useState<{ name?: string; fault?: string }>({});
  const { text, editor, replace, read } = usePlanText("", chosen.name ?? "plan.yaml");

  async function take([file]: File[]): Promise<void> {
    if (!file) return;
    if (isTooLarge(file)) return setChosen({ ...chosen, fault: TOO_LARGE });
    replace(await textIn(file));
    setChosen({ name: file.name });
  }

  async function submit(form: FormData): Promise<ActionResult> {
    if (isGiven) {
      const plan = await read();
      if (!plan.ok) return plan;
      form.set("plan", new File([text], chosen.name ?? nameFor(plan.value.id, text)));
    }
    const isOver = [...form.values()].some((value) => value instanceof Blob && isTooLarge(value));
    return isOver ? { ok: false, message: TOO_LARGE } : action(form);
  }

  return (
    <ActionForm action={submit} submit="Check the plan" blockedBy={blockedBy}>
      <SelectField
        label="Repository"
        name="repository"
        className="max-w-sm"
        options={Object.fromEntries(repositories.map((name) => [name, name]))}
      />
      <Fieldset legend="Where the plan is">
        <div className="flex flex-wrap gap-x-5">
          <Choice
            type="radio"
            name="source"
            label="Upload or paste it"
            checked={isGiven}
            onChange={() => setGiven(true)}
          />
          <Choice
            type="radio"
            name="source"
            label="In the repository"
            checked={!isGiven}
            onChange={() => setGiven(false)}
          />
        </div>
      </Fieldset>
      {/* Hidden and not removed, so that what was typed is still there. */}
      <div hidden={!isGiven} className="space-y-3">
        <DropZone
          label={chosen.name ?? "Choose a plan, or drop it here"}
          hint="YAML or JSON, in ORC's planning format. Or paste it below."
          onFiles={take}
        />
        {chosen.fault && (
          <p role="alert" className="text-bad">
            {chosen.fault}
          </p>
        )}
        {editor}
      </div>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label="Path"
          name="path"
          required={!isGiven}
          spellCheck={false}
          placeholder={isGiven ? `task-plans/${chosen.name ?? "…"}` : "plans/notifications.yaml"}
          hint={isGiven ? "Optional. Where approving commits it." : "On the default branch."}
        />
        <SpecField hint="Optional. Markdown, in place of the spec that the plan links." />
      </div>
    </ActionForm>
  );
}
