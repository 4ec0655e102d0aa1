"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Scenario } from "@/lib/formats/verification/model";
import { writeBlock } from "@/lib/formats/verification/write";
import { ActionForm } from "../ui/action-form";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import type { ActionResult } from "../ui/use-action";
import { draftOfScenario, NEW_SCENARIO, type ScenarioDraft, scenarioOf } from "./form/draft";
import { ScenarioFields } from "./form/scenario-fields";

interface AddProbeProps {
  /** A good path, whose first step the probe starts from. */
  model: Scenario | undefined;
  hasEnded: boolean;
  add(yaml: string): Promise<ActionResult>;
}

export function AddProbe({ model, hasEnded, add }: AddProbeProps): ReactNode {
  const steps = (model ? draftOfScenario(model) : NEW_SCENARIO).steps.slice(0, 1);
  const fresh: ScenarioDraft = { ...NEW_SCENARIO, steps, category: "failure-paths", priority: "M" };
  const [isOpen, setOpen] = useState(false);
  const [draft, setDraft] = useState(fresh);

  async function save(): Promise<ActionResult> {
    const probe = scenarioOf(draft);
    if (!probe.ok) return probe;
    const result = await add(writeBlock({ app: null, scenarios: [probe.value] }));
    if (result.ok) {
      setOpen(false);
      setDraft(fresh);
    }
    return result;
  }

  return (
    <>
      <Button variant="quiet" onClick={() => setOpen(true)}>
        <Plus /> Add a probe
      </Button>
      {isOpen && (
        <Dialog
          isWide
          title="Add a probe"
          description={
            hasEnded ? "This cycle has ended, so a new one starts, with the probe." : "It runs with the next pass."
          }
          onClose={() => setOpen(false)}
        >
          <ActionForm
            action={save}
            onCancel={() => setOpen(false)}
            submit={hasEnded ? "Verify again with it" : "Add it"}
          >
            <ScenarioFields value={draft} onChange={setDraft} />
          </ActionForm>
        </Dialog>
      )}
    </>
  );
}
