import { isRead } from "../actions";
import { CREDENTIAL, inputsOf } from "../inputs";
import { withCall, withoutHeaders } from "../inputs/calls";
import type { Driven } from "../model";
import { isSame } from "../oracle/records";
import type { Variant } from "../trial";
import type { Rule } from "./rule";

const credentialInputs = (good: Driven): ReturnType<typeof inputsOf> =>
  inputsOf(good).filter(({ name, place }) => (place === "query" || place === "argument") && CREDENTIAL.test(name));

const without: Variant = {
  label: "no credential",
  apply: (action) =>
    credentialInputs(action).reduceRight(
      (each, input) => input.put(each, undefined),
      withCall(action, ({ headers }) => ({ headers: withoutHeaders(headers, CREDENTIAL) })),
    ),
};

/** Keeps the scheme, or each cookie's name. Basic gets `wrong:wrong`. */
function wrongHeader(name: string, value: string): string {
  if (/^cookie$/i.test(name)) return value.replace(/=[^;]*/g, "=wrong");
  return value.replace(/\S+$/, /^basic /i.test(value) ? "d3Jvbmc6d3Jvbmc=" : "wrong");
}

const wrong: Variant = {
  label: "a wrong credential",
  apply: (action) =>
    credentialInputs(action).reduce(
      (each, input) => input.put(each, "wrong"),
      withCall(action, ({ headers }) => ({
        headers: Object.fromEntries(
          Object.entries(headers).map(([name, value]) => [
            name,
            CREDENTIAL.test(name) ? wrongHeader(name, value) : value,
          ]),
        ),
      })),
    ),
};

export const missingCredential: Rule = {
  id: "missing-credential",
  category: "failure-paths",
  priority: "H",
  expected: "With no credential, or a wrong one, it is refused.",
  whyNeeded: "A good request passes whether or not its credential is checked.",
  appliesTo: (good) =>
    credentialInputs(good).length > 0 ||
    (good.kind === "http" && Object.keys(good.call.headers).some((name) => CREDENTIAL.test(name))),
  async run(trial) {
    const control = await trial.control();
    const accepted = await trial.tryOut([without, wrong]);
    const same = accepted.filter(({ outcome }) =>
      isRead(control.action) ? isSame(outcome, control.outcome) : outcome.code === control.outcome.code,
    );
    const isOpen = same.some(({ variant }) => variant === without);
    if (isOpen && isRead(control.action) && !trial.promises.guardsReads) {
      return "It can be read with no credential, and the Spec does not say that it needs one.";
    }
    // A cookie may be a basket, which anyone can start.
    const isCookie = !/authorization|key|token/i.test(JSON.stringify(control.action)) && isOpen;
    for (const { variant } of same) {
      trial.report(
        isCookie ? "LOW" : "CRITICAL",
        isCookie ? 60 : 90,
        `With ${variant.label}, ${trial.name} still succeeded.`,
      );
    }
  },
};
