import { isRead, methodOf, nameOf } from "../actions";
import { splitPath } from "../inputs/calls";
import type { Driven, Outcome } from "../model";
import { errorInside } from "../oracle/error-inside";
import { itemsOf } from "../oracle/records";
import { isPage } from "../oracle/round-trip";
import type { Trial } from "../trial";
import { readUnknownRecords, tryOut } from "../try-out";
import { unknownVariants } from "../variants";
import type { Rule } from "./rule";

const NOTHING = /^\s*(null|undefined|\{\s*("\w+":\s*null\s*)?\})?\s*$/;

/** An id that was handed out names a record. Any other number may be a sum's operand. */
const endsInSavedId = (step: Driven): boolean =>
  step.kind === "http" && /\$\{[^/]*\}\/?$/.test(splitPath(step.call.path).route);

/** An empty list is a fair answer, and an error inside is another rule's. */
function judgeRead(trial: Trial, name: string, outcome: Outcome, known: Outcome, isRecordId: boolean): void {
  if (outcome.code !== 200 || itemsOf(outcome) || errorInside(outcome, known)) return;
  const lead = `With an unknown id, ${name} answered 200`;
  if (NOTHING.test(outcome.text)) trial.report("CRITICAL", 85, `${lead} with no record.`);
  else if (isRecordId && !isPage(outcome)) trial.report("CRITICAL", 80, `${lead}, as if there were such a record.`);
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
      if (!isRead(control.action) || variant.input?.place !== "path") continue;
      judgeRead(trial, trial.name, outcome, control.outcome, endsInSavedId(trial.step));
    }
    for (const { action, via, outcome, known } of await readUnknownRecords(trial)) {
      const name = nameOf(action);
      if (!trial.reportBreakage(`With an unknown id, ${name}`, outcome))
        judgeRead(trial, name, outcome, known, via !== "step" && itemsOf(known) === null);
    }
    return undefined;
  },
};
