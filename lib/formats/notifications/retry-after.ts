/** The wait that a Retry-After header asks for, as seconds or as a date. Zero when it asks for none that can be read. */
export function readRetryAfter(header: string | undefined, now: Date): number {
  if (!header) return 0;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now.getTime();
  return Math.max(ms || 0, 0);
}
