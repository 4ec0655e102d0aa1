import { DAY_MS } from "@/lib/formats/time";
import { uniqueBy } from "../../collections";
import { isRead, isSignIn, methodOf } from "./actions";
import { CREDENTIAL, inputsOf, isNumeric, isText, namesFile } from "./inputs";
import type { Input } from "./inputs/model";
import type { Driven } from "./model";

const USUALLY_FREE =
  /name|title|mail|slug|text|note|body|message|comment|description|label|idempoten|request_?id|nonce|^(id|key|code|ref\w*|isbn)$/i;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DATE = /^\d{4}-\d\d-\d\d/;
const MOST_PLANS = 14;

const numberOf = (token: string): number => Number.parseInt(token, 36);

/**
 * Another value of the same shape. Free text gains the token, by which its record is found again. An amount or a date
 * must stay plausible, so it only moves by `serial`.
 */
export function freshValue(input: Input, token: string, serial: number): unknown {
  const text = String(input.value);
  if (isNumeric(input)) {
    const number = Number(text) + (/id$/i.test(input.name) ? 1 + (numberOf(token) % 1e6) : serial);
    return typeof input.value === "number" ? number : String(number);
  }
  const digits = String(numberOf(token)).repeat(4);
  if (UUID.test(text)) return text.slice(0, -12) + digits.slice(0, 12);
  const day = DATE.test(text) ? Date.parse(text.slice(0, 10)) : Number.NaN;
  if (!Number.isNaN(day)) return new Date(day + serial * DAY_MS).toISOString().slice(0, 10) + text.slice(10);
  if (/^[A-Z\d+ -]*\d{3}$/.test(text)) return text.replace(/\d{3,6}$/, ({ length }) => digits.slice(-length));
  const mark = /[a-z]/.test(text) ? token : token.toUpperCase();
  return text.replace(/(?=@)|(?<!\/\/[^/]*)(?=\.[a-z]{2,4}$)|$/, /^https?:\/\/[^/]+$/.test(text) ? `/${mark}` : mark);
}

/**
 * Sets of inputs to make new, the likeliest first. A copy of the caller's values may clash with a unique field, and
 * new values may be no known product or colour, so only trying tells. `taken` values come from earlier steps.
 */
export function freshPlans(action: Driven, taken: Set<string>): string[][] {
  if (isRead(action) || isSignIn(action) || methodOf(action) === "DELETE") return [[]];
  const own = inputsOf(action).filter(
    (input) =>
      input.place !== "path" && !taken.has(String(input.value)) && !CREDENTIAL.test(input.name) && !namesFile(input),
  );
  const texts = own.filter((input) => isText(input) && !DATE.test(input.value));
  const isFree = ({ name, value }: Input): boolean => USUALLY_FREE.test(name) || /[ @]/.test(String(value));
  const free = own.filter((input) => (texts.includes(input) || input.name === "id") && isFree(input));
  const others = own.filter((input) => isNumeric(input) || DATE.test(String(input.value)));
  const varied = [
    free,
    texts,
    ...texts.map((left) => texts.filter((input) => input !== left)),
    ...texts.map((input) => [input]),
  ].filter((plan) => plan.length > 0);
  const lastResorts = others.map((input) => [...free, input]);
  const plans = [...uniqueBy(varied, labelsOf).slice(0, MOST_PLANS), [], ...lastResorts];
  return plans.map((plan) => plan.map(({ label }) => label));
}

const labelsOf = (plan: Input[]): string => plan.map(({ label }) => label).join();
