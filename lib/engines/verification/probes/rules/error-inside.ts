import { nameOf } from "../actions";
import { credentialVariants } from "../credentials";
import { methodVariants } from "../methods";
import type { Driven, Outcome } from "../model";
import { errorInside } from "../oracle/error-inside";
import { answerOf } from "../oracle/outcome";
import { readUnknownRecords, sendEach } from "../try-out";
import type { Variant } from "../variants";
import {
  brokenJsonVariants,
  emptyVariants,
  hugeVariants,
  plentyVariants,
  rangeVariants,
  unknownVariants,
  wrongTypeVariants,
} from "../variants";
import type { Rule } from "./rule";

const badVariants = (good: Driven): Variant[] =>
  [unknownVariants, credentialVariants, methodVariants, emptyVariants, rangeVariants, hugeVariants, brokenJsonVariants]
    .flatMap((variantsOf) => variantsOf(good))
    .concat(wrongTypeVariants(good).filter(({ label }) => /word|number/.test(label)))
    .concat(plentyVariants(good));

/** GraphQL and JSON-RPC put every error inside a 200. */
const isEnveloped = (good: Driven): boolean => /graphql|"jsonrpc"/i.test(JSON.stringify(good));

export const errorInSuccess: Rule = {
  id: "error-inside",
  category: "misleading-success",
  priority: "H",
  expected: "A refusal shows in the status or the exit code.",
  whyNeeded: "Clients, scripts and monitors believe the code.",
  appliesTo: (good) => !isEnveloped(good),
  async run(trial) {
    const control = await trial.control();
    const judge = (lead: string, outcome: Outcome, usual: Outcome | null, token: string): void => {
      const error = errorInside(outcome, usual)?.replaceAll(new RegExp(token, "gi"), "…");
      if (error)
        trial.report("CRITICAL", outcome.reply.json ? 90 : 80, `${lead} ${answerOf(outcome)}, but said ${error}`);
    };
    // A record may be about an error, so a read's own reply proves nothing.
    if (control.outcome.reply.json && control.readings.length > 0)
      judge(`The good ${trial.name}`, control.outcome, null, control.token);
    const repeat: Variant = { label: "the same values as before", apply: () => control.action };
    // What breaks outright is for the other categories to report.
    for await (const { variant, outcome, token } of sendEach(trial, [repeat, ...badVariants(control.action)])) {
      judge(`With ${variant.label}, ${trial.name}`, outcome, control.outcome, token);
    }
    for (const { action, outcome, known, token } of await readUnknownRecords(trial)) {
      judge(`With an unknown id, ${nameOf(action)}`, outcome, known, token);
    }
    return undefined;
  },
};
