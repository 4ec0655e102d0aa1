import type { Trace } from "../curation/tracing";

/** What a plan's test would come back to, now that its criteria may have changed. */
export function warningsOfTrace({ state, goneCitations, goneQuotations }: Trace): string[] {
  if (state === "unknown") return ["The criteria that it covers cannot be read, so they may no longer exist."];
  const gone = [...goneCitations.map(({ criterion }) => criterion), ...goneQuotations.map(({ text }) => `“${text}”`)];
  if (gone.length === 0) return [];
  const consequence = state === "orphan" ? ", so it would be an orphan again" : "";
  return [`It covers ${gone.join(" and ")}, which no longer ${gone.length === 1 ? "exists" : "exist"}${consequence}.`];
}
