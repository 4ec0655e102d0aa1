import { Import } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Scenario } from "@/lib/formats/verification/model";
import type { ImportablePlan } from "@/lib/services/verification/import-plan";
import { Button } from "../../ui/button";
import { Dialog, DialogButtons } from "../../ui/dialog";
import { SelectField, TextArea } from "../../ui/field";
import { Outcome } from "../../ui/outcome";
import { type ActionResult, useAction } from "../../ui/use-action";
import { binder, CODE_FIELD } from "./editing";

export interface PlanSource {
  features: ImportablePlan[];
  readFeature(feature: string, taken: string[]): Promise<ActionResult<Scenario[]>>;
  readPasted(text: string, taken: string[]): Promise<ActionResult<Scenario[]>>;
}

interface ImportPlanProps extends PlanSource {
  taken: string[];
  onImport(scenarios: Scenario[]): void;
}

export function ImportPlan({ features, readFeature, readPasted, taken, onImport }: ImportPlanProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [value, onChange] = useState({ feature: features[0]?.id ?? "", text: "" });
  const bind = binder<typeof value>({ value, onChange });
  const { run, isPending, result } = useAction<Scenario[]>();
  const close = (): void => setOpen(false);
  const take = (outcome: ActionResult<Scenario[]>): void => {
    if (!outcome.ok) return;
    onImport(outcome.value ?? []);
    close();
  };
  const options = {
    ...Object.fromEntries(features.map(({ id, title }) => [id, `${id}: ${title}`])),
    "": "A plan that I paste",
  };
  const read = (): Promise<ActionResult<Scenario[]>> =>
    value.feature ? readFeature(value.feature, taken) : readPasted(value.text, taken);
  return (
    <>
      <Button variant="quiet" onClick={() => setOpen(true)}>
        <Import /> Import a test plan
      </Button>
      {isOpen && (
        <Dialog
          title="Import a Specfuse test plan"
          description="Each test's commands become a scenario. A reviewer judges its expected result from the evidence."
          onClose={close}
        >
          {features.length > 0 && <SelectField label="Plan" options={options} {...bind("feature")} />}
          {!value.feature && (
            <TextArea label="The plan's text" spellCheck={false} className={CODE_FIELD} {...bind("text")} />
          )}
          <Outcome result={result} />
          <DialogButtons onCancel={close}>
            <Button variant="primary" isBusy={isPending} onClick={() => run(read, take)}>
              Import
            </Button>
          </DialogButtons>
        </Dialog>
      )}
    </>
  );
}
