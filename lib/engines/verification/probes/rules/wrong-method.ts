import { isRead, methodOf } from "../actions";
import { withCall } from "../inputs/calls";
import type { Driven } from "../model";
import { timesShown } from "../oracle/records";
import { tryOut } from "../try-out";
import type { Variant } from "../variants";
import type { Rule } from "./rule";

const using = (method: string): Variant => ({
  label: `${method} for its method`,
  apply: (action) => withCall(action, () => ({ method })),
});

/** Never DELETE, and never PUT with no body: either may be a real route that empties a record. */
function methodsFor(good: Driven): string[] {
  const others = methodOf(good) === "POST" ? ["PUT", "PATCH"] : ["POST", "PATCH"];
  return [...others.filter((method) => method !== methodOf(good)), "PROPFIND"];
}

export const wrongMethod: Rule = {
  id: "wrong-method",
  category: "failure-paths",
  priority: "M",
  expected: "A method that the route does not serve is refused, and stores nothing.",
  whyNeeded: "A handler that never looks at the method passes every good request.",
  appliesTo: (good) => good.kind === "http",
  async run(trial) {
    const control = await trial.control();
    for (const { variant, outcome, token, readings } of await tryOut(trial, methodsFor(control.action).map(using))) {
      // No route means to write on a PROPFIND, so only that one tells.
      if (isRead(control.action) || !variant.label.startsWith("PROPFIND")) continue;
      const isStored = outcome.code === 201 || readings.some((each) => timesShown(each.outcome, token) > 0);
      if (isStored) trial.report("CRITICAL", 85, `With ${variant.label}, ${trial.name} still made its change.`);
    }
  },
};
