import { isRead, methodOf, nameOf } from "../actions";
import { pathInputs } from "../inputs/address";
import type { Outcome } from "../model";
import { errorInside } from "../oracle/error-inside";
import { claimsSuccess } from "../oracle/outcome";
import { isSame, itemsOf } from "../oracle/records";
import type { Trial } from "../trial";
import { tryOut } from "../try-out";
import { unknownIn, unknownVariants } from "../variants";
import type { Rule } from "./rule";

/** An empty list is a fair answer, and an error inside is another rule's. */
function judgeRead(trial: Trial, name: string, outcome: Outcome, known: Outcome): void {
  if (outcome.code !== 200 || itemsOf(outcome) || errorInside(outcome, known)) return;
  const lead = `With an unknown id, ${name} answered 200`;
  if (/^\s*(null|undefined|\{\})?\s*$/.test(outcome.text)) trial.report("CRITICAL", 80, `${lead} with no record.`);
  else if (isSame(outcome, known) && known.reply.json) trial.report("LOW", 70, `${lead} with the known id's record.`);
}

export const unknownId: Rule = {
  id: "unknown-id",
  category: "failure-paths",
  priority: "H",
  expected: "An id or name that does not exist is refused cleanly.",
  whyNeeded: "Records get deleted, and links go stale.",
  appliesTo: (good) => methodOf(good) === "POST" || unknownVariants(good).length > 0,
  async run(trial) {
    const control = await trial.control();
    for (const { variant, outcome } of await tryOut(trial, unknownVariants(control.action))) {
      const isPathId = variant.input?.place === "path" && /\d/.test(String(variant.input.value));
      if (isRead(control.action) && isPathId) judgeRead(trial, trial.name, outcome, control.outcome);
    }
    if (methodOf(control.action) !== "POST") return;
    for (const { via, action, outcome: known } of control.readings) {
      const id = action.kind === "http" && via !== "step" && claimsSuccess(known) && pathInputs(action.call).at(-1);
      if (!id || via === "collection") continue;
      const outcome = await trial.subject.perform(unknownIn(id).apply(action, trial.subject.newToken()));
      trial.variantsTried++;
      if (!trial.reportBreakage(`With an unknown id, ${nameOf(action)}`, outcome))
        judgeRead(trial, nameOf(action), outcome, known);
    }
  },
};
