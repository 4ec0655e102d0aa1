import { CREDENTIAL, inputsOf } from "./inputs";
import { withCall, withoutHeaders } from "./inputs/calls";
import type { Input } from "./inputs/model";
import type { Driven } from "./model";
import type { Variant } from "./variants";

const credentialInputs = (good: Driven): Input[] =>
  inputsOf(good).filter(({ name, place }) => (place === "query" || place === "argument") && CREDENTIAL.test(name));

export const NO_CREDENTIAL: Variant = {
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

const WRONG_CREDENTIAL: Variant = {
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

export const credentialHeaders = (good: Driven): string[] =>
  Object.keys(good.kind === "http" ? good.call.headers : {}).filter((name) => CREDENTIAL.test(name));

export const credentialVariants = (good: Driven): Variant[] =>
  credentialInputs(good).length + credentialHeaders(good).length > 0 ? [NO_CREDENTIAL, WRONG_CREDENTIAL] : [];
