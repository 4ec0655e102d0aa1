import { isRecord } from "@/lib/formats/yaml";
import { isRemoval } from "./actions";
import { freshValue } from "./fresh";
import { CREDENTIAL, inputsOf, isCount, isNumeric, isText, namesFile } from "./inputs";
import { hasBody, jsonOf, withBody } from "./inputs/calls";
import type { Input } from "./inputs/model";
import type { Driven } from "./model";
import { marked } from "./oracle/round-trip";

/** A change to the good request. */
export interface Variant {
  /** To follow "With": "the field note left out". */
  label: string;
  input?: Input;
  /** Hanging up is a fair way to refuse it. */
  isHuge?: boolean;
  isUnknown?: boolean;
  isOddText?: boolean;
  /** No real client sends it, so an error that the application survives is a small matter. */
  isFarFetched?: boolean;
  apply(action: Driven, token: string): Driven;
}

const LONG_TEXT = "x".repeat(10_000);
const UNKNOWN_NUMBER = 987_654_321;

export const setTo = (input: Input, what: string, value: unknown): Variant => ({
  label: `${input.label} ${what}`,
  input,
  apply: (action) => input.put(action, value),
});

export const setToMarked = (input: Input, what: string, text: string): Variant => ({
  label: `${what} in ${input.label}`,
  input,
  isOddText: true,
  apply: (action, token) => input.put(action, marked(text, token, input.value)),
});

export const bodyOf = (label: string, body: string): Variant => ({ label, apply: (action) => withBody(action, body) });

/** Those that can hold any text. A file that a command is told to write would be left behind under each odd name. */
export const textInputs = (good: Driven): Input[] =>
  inputsOf(good).filter((input) => (typeof input.value === "string" || input.place === "path") && !namesFile(input));

const isId = (input: Input): boolean =>
  input.place === "path" ||
  /(^|[_-])id$|[a-z]Id$/.test(input.name) ||
  (input.name === "argument" && /^\S*\d\S*$/.test(String(input.value)));

function unknownValue(input: Input, token: string): unknown {
  if (!isNumeric(input)) return freshValue(input, token, 10_000);
  return typeof input.value === "number" ? UNKNOWN_NUMBER : String(UNKNOWN_NUMBER);
}

export const unknownIn = (input: Input): Variant => ({
  label: `an unknown value for ${input.label}`,
  input,
  isUnknown: true,
  apply: (action, token) => input.put(action, unknownValue(input, token)),
});

/** A single word may name a product or a user, as an id does. */
export const isReference = (input: Input): boolean =>
  !CREDENTIAL.test(input.name) && (isId(input) || (isText(input) && !input.value.includes(" ") && !namesFile(input)));

export const unknownVariants = (good: Driven): Variant[] => inputsOf(good).filter(isReference).map(unknownIn);

/** None for a removal, to which nothing may mean everything. */
export function emptyVariants(good: Driven): Variant[] {
  if (isRemoval(good)) return [];
  const inputs = inputsOf(good).filter(
    (input) => input.place !== "path" && !namesFile(input) && !CREDENTIAL.test(input.name),
  );
  const ofInputs = inputs.flatMap((input) => {
    const empty = Array.isArray(input.value) ? [] : typeof input.value === "string" ? "" : undefined;
    return [setTo(input, "left out", undefined), ...(empty === undefined ? [] : [setTo(input, "empty", empty)])];
  });
  if (good.kind !== "http" || !hasBody(good.call)) return ofInputs;
  return [...ofInputs, bodyOf("an empty body", ""), ...(jsonOf(good.call) ? [bodyOf("an empty object", "{}")] : [])];
}

export const hugeVariants = (good: Driven): Variant[] =>
  inputsOf(good).flatMap((input) => {
    if (isText(input) && !namesFile(input))
      return [{ ...setToMarked(input, "10,000 characters", LONG_TEXT), isHuge: true }];
    return isNumeric(input) ? [setTo(input, "at 4,294,967,296", 2 ** 32)] : [];
  });

export const rangeVariants = (good: Driven): Variant[] =>
  inputsOf(good)
    .filter((input) => isNumeric(input) && !(isRemoval(good) && input.place !== "path"))
    .flatMap((input) => [setTo(input, "at -1", -1), setTo(input, "at 0", 0)]);

/** More than there may be in stock, and less than a check of the range refuses. */
export const plentyVariants = (good: Driven): Variant[] =>
  inputsOf(good)
    .filter(isCount)
    .flatMap((input) => [setTo(input, "at 99", 99), setTo(input, "at 999", 999)]);

export const WORD = "plenty";

export const wordIn = (input: Input): Variant => setTo(input, "as a word", WORD);

function wrongTypesOf(input: Input): Variant[] {
  const word = wordIn(input);
  if (input.place !== "json") {
    const repeated = input.place === "query" || (input.place === "form" && input.name !== "body");
    return [
      ...(isNumeric(input) ? [word, setTo(input, "as NaN", "NaN")] : []),
      ...(repeated ? [setTo(input, "given twice", [input.value, input.value])] : []),
    ];
  }
  return [
    typeof input.value === "string" ? setTo(input, "as a number", 12_345) : word,
    setTo(input, "as null", null),
    isRecord(input.value) ? setTo(input, "as a list", [1]) : setTo(input, "as an object", { a: 1 }),
  ];
}

export function wrongTypeVariants(good: Driven): Variant[] {
  const ofInputs = inputsOf(good).filter(
    (input) => input.place === "path" || input.place === "argument" || !isRemoval(good),
  );
  const hasJson = good.kind === "http" && jsonOf(good.call) !== undefined && !isRemoval(good);
  const bodies = hasJson ? [bodyOf("null for a body", "null"), bodyOf("a list for a body", "[1]")] : [];
  return [...ofInputs.flatMap(wrongTypesOf), ...bodies];
}

const cutOff = (json: unknown): string => JSON.stringify(json).slice(0, -2);

export function brokenJsonVariants(good: Driven): Variant[] {
  if (good.kind === "run") {
    const inputs = inputsOf(good).filter(({ value }) => /^[{[].*[\]}]$/s.test(String(value)));
    return inputs.map((input) => setTo(input, "cut off", String(input.value).slice(0, -2)));
  }
  const json = jsonOf(good.call);
  return json && !isRemoval(good)
    ? [bodyOf("JSON that is cut off", cutOff(json) || "{"), bodyOf("a body that is not JSON", "not json")]
    : [];
}
