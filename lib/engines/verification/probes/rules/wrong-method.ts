import { isRead } from "../actions";
import { inputsOf } from "../inputs";
import { methodVariants, UNUSED_METHOD } from "../methods";
import { timesShown } from "../oracle/records";
import { isPage } from "../oracle/round-trip";
import { tryOut } from "../try-out";
import type { Rule } from "./rule";

export const wrongMethod: Rule = {
  id: "wrong-method",
  category: "failure-paths",
  priority: "M",
  expected: "A method that the route does not serve is refused, and stores nothing.",
  whyNeeded: "A handler that never looks at the method passes every good request.",
  appliesTo: (good) => good.kind === "http",
  async run(trial) {
    const { action } = await trial.control();
    const served = (await tryOut(trial, methodVariants(action))).find(({ variant }) => variant === UNUSED_METHOD);
    if (!served) return undefined;
    const { outcome, token, readings } = served;
    const lead = `With ${UNUSED_METHOD.label}, ${trial.name}`;
    const isStored = outcome.code === 201 || readings.some((each) => timesShown(each.outcome, token) > 0);
    if (isStored) trial.report("CRITICAL", 85, `${lead} still made its change.`);
    // A single-page application serves its page to anything.
    else if (isPage(outcome)) return undefined;
    else if (!isRead(action)) trial.report("CRITICAL", 80, `${lead} claimed success.`);
    else if (inputsOf(action).some(({ place }) => place === "path"))
      trial.report("LOW", 70, `${lead} was served as usual.`);
    return undefined;
  },
};
