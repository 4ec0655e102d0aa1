import { isRead, methodOf } from "../actions";
import { storedValues } from "../oracle/stored";
import { tryOut } from "../try-out";
import { emptyVariants } from "../variants";
import type { Rule } from "./rule";

export const emptyInput: Rule = {
  id: "empty-input",
  category: "boundary",
  priority: "H",
  expected: "An input that is empty or left out is refused or given a default.",
  whyNeeded: "Forms get sent half filled.",
  appliesTo: (good) => emptyVariants(good).length > 0,
  async run(trial) {
    const { action } = await trial.control();
    for (const tried of await tryOut(trial, emptyVariants(action))) {
      const { input, label } = tried.variant;
      const isCreation = !isRead(action) && !/PATCH|PUT/.test(methodOf(action) ?? "");
      if (!input || !isCreation || !trial.promises.limits[input.name]?.includes("required")) continue;
      if (storedValues(tried).every((value) => value === "" || value === null)) {
        trial.report("CRITICAL", 80, `With ${label}, ${trial.name} was accepted, though the Spec requires it.`);
      }
    }
    return undefined;
  },
};
