import { isRead } from "../actions";
import { credentialHeaders, credentialVariants, NO_CREDENTIAL } from "../credentials";
import { isSame } from "../oracle/records";
import { tryOut } from "../try-out";
import type { Rule } from "./rule";

export const missingCredential: Rule = {
  id: "missing-credential",
  category: "failure-paths",
  priority: "H",
  expected: "With no credential, or a wrong one, it is refused.",
  whyNeeded: "A good request passes whether or not its credential is checked.",
  appliesTo: (good) => credentialVariants(good).length > 0,
  async run(trial) {
    const control = await trial.control();
    const accepted = await tryOut(trial, credentialVariants(control.action));
    const same = accepted.filter(({ outcome }) =>
      isRead(control.action) ? isSame(outcome, control.outcome) : outcome.code === control.outcome.code,
    );
    const isOpen = same.some(({ variant }) => variant === NO_CREDENTIAL);
    if (isOpen && isRead(control.action) && !trial.promises.guardsReads) {
      return "It can be read with no credential, and the Spec does not say that it needs one.";
    }
    // A cookie may be a basket, which anyone can start.
    const isCookie = isOpen && /^cookie$/i.test(credentialHeaders(control.action).join());
    for (const { variant } of same) {
      trial.report(
        isCookie ? "LOW" : "CRITICAL",
        isCookie ? 60 : 90,
        `With ${variant.label}, ${trial.name} still succeeded.`,
      );
    }
  },
};
