import schema from "@/schemas/events/proposal_merged.schema.json";
import type { CuratedPayload } from "./events";
import { validatorFor } from "./schema";

export interface MergedPayload {
  proposal_id: string;
  pr_url: string;
  merge_sha: string;
  affected_tests: string[];
  refused: { test: string; reason: string }[];
}

interface CuratedEvent {
  correlation_id: string | null;
  event_type: "regression_suite_curated";
  payload: CuratedPayload;
}

interface MergedEvent {
  correlation_id: null;
  event_type: `${string}_merged`;
  payload: MergedPayload;
}

/** What Winnow records after a pull request has merged. */
export type MergeEvent = CuratedEvent | MergedEvent;

/** Only the event of a curation task belongs in a Specfuse log. */
export const isForLog = (event: MergeEvent): event is CuratedEvent & { correlation_id: string } =>
  event.correlation_id !== null;

const checkPayload = validatorFor(schema);

export function buildMergedEvent(kind: string, payload: MergedPayload): MergedEvent {
  const [violation] = checkPayload(payload);
  if (violation) throw new Error(`The ${kind}_merged event would not be valid: ${violation.message}.`);
  return { correlation_id: null, event_type: `${kind}_merged`, payload };
}
