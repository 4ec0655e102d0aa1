import { HOUR_MS } from "../time";
import type { DecimalMark, Unit } from "./mapping";

const UNIT_MS: Record<Unit, number> = { ms: 1, s: 1000, min: 60_000 };
const SPELLED_UNITS: [RegExp, number][] = [
  [/^(?:ms|msecs?|millis(?:econds?)?)$/i, UNIT_MS.ms],
  [/^(?:s|secs?|seconds?)$/i, UNIT_MS.s],
  [/^(?:m|mins?|minutes?)$/i, UNIT_MS.min],
  [/^(?:h|hours?)$/i, HOUR_MS],
];
const NUMBERS = {
  ".": /^(?:\d*|\d{1,3}(?:,\d{3})+)(?:\.\d+)?(?:e[+-]?\d\d?)?$/i,
  ",": /^(?:\d*|\d{1,3}(?:\.\d{3})+)(?:,\d+)?(?:e[+-]?\d\d?)?$/i,
};
const AMOUNT = /([\d.,]+(?:e[+-]?\d+)?)([a-z]*)/gi;

const compact = (text: string): string => text.replace(/[\s'’]/g, "");

/** The decimal mark that a number shows. Null for 1,024, and undefined for one that says nothing against a point. */
export function markShownBy(text: string): DecimalMark | undefined {
  const number = /^[\d.,]+/.exec(compact(text))?.[0] ?? "";
  const [isPoint, isComma] = [NUMBERS["."].test(number), NUMBERS[","].test(number)];
  if (isPoint !== isComma) return isPoint ? "." : ",";
  if (/^0[.,]/.test(number)) return number[1] as DecimalMark;
  return isPoint && number.includes(",") ? null : undefined;
}

/** In milliseconds, or null. A unit that the text spells out, as in 1m 30s or 0:01:30, outranks the column's. */
export function durationOf(spelled: string, unit: Unit, mark: DecimalMark): number | null {
  const text = compact(spelled);
  if (/^\d+(?::\d\d){1,2}(?:[.,]\d+)?$/.test(text))
    return text.split(":").reduce((ms, part) => ms * 60 + Number(part.replace(",", ".")) * 1000, 0);
  if (text === "" || text.replace(AMOUNT, "") !== "") return null;
  let total = 0;
  for (const [, number = "", suffix] of text.matchAll(AMOUNT)) {
    const size = suffix ? SPELLED_UNITS.find(([spelling]) => spelling.test(suffix))?.[1] : UNIT_MS[unit];
    if (!size || !NUMBERS[mark ?? "."].test(number)) return null;
    total += size * Number(mark === "," ? number.replaceAll(".", "").replace(",", ".") : number.replaceAll(",", ""));
  }
  return total;
}
