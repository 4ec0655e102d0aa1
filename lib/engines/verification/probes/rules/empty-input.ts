import { isRead, methodOf } from "../actions";
import { inputsOf } from "../inputs";
import type { Outcome } from "../model";
import { valuesNamed } from "../oracle/records";
import { storedValues } from "../oracle/stored";
import type { Control } from "../trial";
import { type Tried, tryOut } from "../try-out";
import { emptyVariants } from "../variants";
import type { Rule } from "./rule";

/** The good reply shows several of the fields that were sent, and this one none, not even a default. */
function isBlankRecord({ outcome }: Tried, control: Control): boolean {
  const filledIn = ({ reply }: Outcome): number =>
    inputsOf(control.action).filter(({ name }) =>
      valuesNamed(reply.json, name).some((value) => value !== null && value !== ""),
    ).length;
  return outcome.code === 201 && filledIn(control.outcome) > 1 && filledIn(outcome) === 0;
}

export const emptyInput: Rule = {
  id: "empty-input",
  category: "boundary",
  priority: "H",
  expected: "An input that is empty or left out is refused or given a default.",
  whyNeeded: "Forms get sent half filled.",
  appliesTo: (good) => emptyVariants(good).length > 0,
  async run(trial) {
    const control = await trial.control();
    const { action } = control;
    for (const tried of await tryOut(trial, emptyVariants(action))) {
      const { input, label } = tried.variant;
      const isCreation = !isRead(action) && !/PATCH|PUT/.test(methodOf(action) ?? "");
      if (!input && isCreation && isBlankRecord(tried, control))
        trial.report("CRITICAL", 80, `With ${label}, ${trial.name} made a record that holds nothing.`);
      if (!input || !isCreation || !trial.promises.limits[input.name]?.includes("required")) continue;
      if (storedValues(tried).every((value) => value === "" || value === null)) {
        trial.report("CRITICAL", 80, `With ${label}, ${trial.name} was accepted, though the Spec requires it.`);
      }
    }
    return undefined;
  },
};
