import type { ReactNode } from "react";
import type { Category } from "@/lib/formats/verification/model";
import { Choice, SelectField, TextArea, TextField } from "../../ui/field";
import { CATEGORY_NAMES, MAIN_PATH, PRIORITY_NAMES } from "../marks";
import type { ScenarioDraft } from "./draft";
import { binder, CODE_FIELD, type Editing, List } from "./editing";
import { NEW_STEP } from "./step-draft";
import { StepFields } from "./step-fields";

export function ScenarioFields({ remove, ...editing }: Editing<ScenarioDraft> & { remove?: ReactNode }): ReactNode {
  const { value: scenario } = editing;
  const bind = binder(editing);
  const set = (change: Partial<ScenarioDraft>): void => editing.onChange({ ...scenario, ...change });
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-end gap-3">
        <TextField label="Name" placeholder="create-order" className="min-w-40 flex-1" {...bind("id")} />
        <SelectField
          label="Category"
          options={{ "": MAIN_PATH, ...CATEGORY_NAMES }}
          value={scenario.category ?? ""}
          onChange={({ target }) => set({ category: (target.value as Category) || null })}
        />
        <SelectField label="Priority" options={PRIORITY_NAMES} {...bind("priority")} />
        {remove}
      </div>
      <List noun="Step" fresh={NEW_STEP} fewest={1} value={scenario.steps} onChange={(steps) => set({ steps })}>
        {(step) => <StepFields {...step} />}
      </List>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextArea rows={1} label="Expected result" {...bind("expected")} />
        <TextArea rows={1} label="Why it is needed" {...bind("whyNeeded")} />
      </div>
      <details open={scenario.needsJudging || undefined} className="space-y-3">
        <summary className="text-muted">Actor, preconditions and evidence</summary>
        <div className="grid gap-3 sm:grid-cols-3">
          <TextField label="Actor" {...bind("actor")} />
          <TextArea rows={1} label="Preconditions" {...bind("preconditions")} />
          <TextField
            label="Evidence file"
            placeholder="Winnow's own"
            className={CODE_FIELD}
            value={scenario.evidencePath ?? ""}
            onChange={({ target }) => set({ evidencePath: target.value || null })}
          />
        </div>
        <Choice
          type="checkbox"
          label="A reviewer judges the expected result from the evidence"
          checked={scenario.needsJudging}
          onChange={({ target }) => set({ needsJudging: target.checked })}
        />
      </details>
    </div>
  );
}
