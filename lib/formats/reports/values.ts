const UNIT_MS: Record<string, number> = { ms: 1, min: 60_000 };

/** The last separator is the decimal one, unless it repeats: `1,024.12`, `1.024,12`, `0,160`, `1,024,000`. */
function parseFigure(text: string): number {
  const point = Math.max(text.lastIndexOf("."), text.lastIndexOf(","));
  const isDecimal = point !== -1 && text.indexOf(text.charAt(point)) === point;
  const digits = (part: string): string => part.replace(/[.,'\s]/g, "");
  return Number(isDecimal ? `${digits(text.slice(0, point))}.${text.slice(point + 1)}` : digits(text));
}

function spelledMs(text: string): number {
  const clock = /^(\d+):(\d\d):(\d\d(?:[.,]\d+)?)$/.exec(text);
  if (clock) return clock.slice(1).reduce((sum, part) => sum * 60 + parseFigure(part), 0) * 1000;
  const [, figure, unit = ""] = /^([.,]?\d[\d.,'\s]*(?:e[+-]?\d+)?)(ms|min|s|secs?|seconds?)?$/.exec(text) ?? [];
  return figure ? parseFigure(figure.trim()) * (UNIT_MS[unit] ?? 1000) : Number.NaN;
}

/** To the microsecond. Null for what is no duration. */
export const durationOf = (ms: number | undefined): number | null =>
  ms !== undefined && ms >= 0 && Number.isFinite(ms) ? Math.round(ms * 1000) / 1000 : null;

/** A `time` attribute, which is in seconds unless it says otherwise, as milliseconds. */
export function parseDuration(time: string | undefined): number | null {
  const text = time?.trim();
  if (!text) return null;
  const seconds = Number(text);
  return durationOf(Number.isNaN(seconds) ? spelledMs(text.toLowerCase()) : seconds * 1000);
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ]+(\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?)?$/;
/** Runners that do not know the time write year 1, or 1970. */
const PLAUSIBLE = { from: Date.UTC(2000, 0), to: Date.UTC(2200, 0) };

function spelledInstant(text: string): number {
  const [, day, time, hours = "+00", minutes = "00"] = ISO_TIME.exec(text) ?? [];
  if (time) return Date.parse(`${day}T${time.replace(",", ".")}${hours}:${minutes}`);
  return text.endsWith(" GMT") ? Date.parse(text) : Number.NaN;
}

/** In milliseconds since 1970. A time with no zone is taken as UTC. */
export function parseInstant(value: string | number | undefined): number | null {
  const instant = typeof value === "string" ? spelledInstant(value.trim()) : (value ?? Number.NaN);
  return instant >= PLAUSIBLE.from && instant < PLAUSIBLE.to ? instant : null;
}
