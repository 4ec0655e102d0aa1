import { DAY_MS, HOUR_MS } from "../time";
import type { DateOrder } from "./mapping";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const CLOCK =
  /(?:^|(?<=\d)T|[\s,_]+)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d\d?):?(\d\d)?)?(?:\s*UTC|\s*\([^()]*\))?/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s*/i;
const YEAR_LAST = /^(\d\d?)([./-])(\d\d?)\2(\d\d|\d{4})(?!\d)/;
/** Spreadsheets count days from here. */
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const LONGEST_TIME = 80;

type Day = [year: number, month: number, day: number];

const fullYear = (digits = ""): number => Number(digits) + (digits.length > 2 ? 0 : Number(digits) < 70 ? 2000 : 1900);

/** The order that a date such as 3/14/2026 shows. Null if it could be either, and undefined for other spellings. */
export function orderShownBy(text: string): DateOrder | undefined {
  const [, first, mark, second] = YEAR_LAST.exec(text.replace(WEEKDAY, "")) ?? [];
  if (!first || Number(first) === Number(second)) return undefined;
  if (Number(second) > 12) return "month_first";
  return Number(first) > 12 || mark === "." ? "day_first" : null;
}

function dayOf(text: string, order: DateOrder): Day | null {
  const numbers = text.match(/\d+/g) ?? [];
  const [first = "", second = "", third = ""] = numbers;
  const words = text.replace(/(?<=\d)(?:st|nd|rd|th)\b|\bat\b/gi, "").match(/\p{L}+/gu) ?? [];
  if (words.length > 0) {
    const month = MONTHS.indexOf(words[0]?.slice(0, 3).toLowerCase() ?? "") + 1;
    if (!month || words.length > 1 || numbers.length !== 2) return null;
    return first.length === 4 ? [Number(first), month, Number(second)] : [fullYear(second), month, Number(first)];
  }
  if (/^\d{8}$/.test(text)) return [Number(text.slice(0, 4)), Number(text.slice(4, 6)), Number(text.slice(6))];
  if (numbers.length !== 3) return null;
  if (first.length === 4) return [Number(first), Number(second), Number(third)];
  const [month, day] = order === "month_first" ? [first, second] : [second, first];
  return [fullYear(third), Number(month), Number(day)];
}

function countedTime(text: string): number | null {
  const [, whole = ""] = /^(\d+)(?:[.,]\d+)?$/.exec(text) ?? [];
  const count = Number(text.replace(",", "."));
  if (whole.length === 5) return Math.round((SPREADSHEET_EPOCH + count * DAY_MS) / 1000) * 1000;
  return whole.length === 10 ? Math.round(count * 1000) : whole.length === 13 ? Math.round(count) : null;
}

/** In milliseconds since 1970, or null. A time with no zone is UTC. */
export function timeOf(spelled: string, order: DateOrder): number | null {
  if (spelled.length > LONGEST_TIME) return null;
  const counted = countedTime(spelled);
  if (counted !== null) return counted;
  const text = spelled.replace(/^(\d{8})[T_-]?(\d\d)(\d\d)(\d\d)/, "$1 $2:$3:$4");
  const [, hours = "0", minutes = "0", seconds = "0", half, sign, zoneHours = "0", zoneMinutes = "0"] =
    CLOCK.exec(text) ?? [];
  const day = dayOf(text.replace(CLOCK, " ").replace(WEEKDAY, "").trim(), order);
  if (!day || Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number.parseInt(seconds, 10) > 60)
    return null;
  const midnight = new Date(Date.UTC(day[0], day[1] - 1, day[2]));
  if (day[0] < 1970 || midnight.getUTCMonth() !== day[1] - 1 || midnight.getUTCDate() !== day[2]) return null;

  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  const ahead = (sign === "-" ? -1 : 1) * (Number(zoneHours) * HOUR_MS + Number(zoneMinutes) * 60_000);
  const clock = hour * HOUR_MS + Number(minutes) * 60_000 + Math.round(Number(seconds.replace(",", ".")) * 1000);
  return midnight.getTime() + clock - ahead;
}
