import type { Driven } from "../model";
import { pathInputs, queryInputs } from "./address";
import { argumentInputs } from "./arguments";
import { bodyInputs } from "./body";
import type { Input } from "./model";

/** A wide form's further fields would add minutes, and seldom a finding. */
const MOST_INPUTS = 12;

export const CREDENTIAL =
  /^(authorization|cookie)$|(^|[_-])(token|auth|secret|session)($|[_-])|(api|access|admin)[_-]?key/i;

/** Another value here would send a client, or the application, to some other host. */
const isAddress = ({ name, place, value }: Input): boolean =>
  /^(host(name)?|port|ip|domain|server|proxy|endpoint)$|[_-](host|port)$/i.test(name) ||
  (place === "argument" && /:\/\/|localhost|\d+\.\d+\.\d+\.\d+|\$\{(PORT|BASE_URL)\}/.test(String(value)));

export function inputsOf(action: Driven): Input[] {
  const inputs =
    action.kind === "run"
      ? argumentInputs(action.command)
      : [pathInputs, queryInputs, bodyInputs].flatMap((read) => read(action.call));
  return inputs.filter((input) => !isAddress(input)).slice(0, MOST_INPUTS);
}

/** Only JSON tells a number from its digits. */
export const isNumeric = ({ place, value }: Input): boolean =>
  typeof value === "number" || (place !== "json" && /^-?\d{1,9}(\.\d+)?$/.test(String(value)));

/** How many of a thing, by its name. */
export const isCount = (input: Input): boolean =>
  isNumeric(input) && /^(quantity|qty|count|seats|guests|copies|nights)$/i.test(input.name);

export const isText = (input: Input): input is Input & { value: string } =>
  typeof input.value === "string" && !isNumeric(input);

/** A command may be told to use any file. */
export const namesFile = (input: Input): boolean =>
  input.place === "argument" &&
  (/^[^@\s]*(\/|\.[a-z]{1,5}$)/.test(String(input.value)) || /file|path|dir|out|store|db/.test(input.name));
