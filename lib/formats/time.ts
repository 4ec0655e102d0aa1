export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** In UTC, as YYYY-MM-DD. */
export const dayOf = (time: Date | number): string => new Date(time).toISOString().slice(0, 10);
