export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** In UTC, as YYYY-MM-DD. */
export const dayOf = (time: Date | number): string => new Date(time).toISOString().slice(0, 10);

const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;
let relativeDays: Intl.RelativeTimeFormat | undefined;
let relative: Intl.RelativeTimeFormat | undefined;

/** From today to a day written as YYYY-MM-DD, in whole days of UTC. */
export function daysTo(day: string): string {
  const days = (Date.parse(day) - Date.parse(dayOf(Date.now()))) / DAY_MS;
  relativeDays ??= new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  return relativeDays.format(days, "day");
}

export function distanceTo(time: Date): string {
  const seconds = (time.getTime() - Date.now()) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  // Made when first needed, since it would slow the start of every command.
  relative ??= new Intl.RelativeTimeFormat("en", { numeric: "always" });
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : "just now";
}
