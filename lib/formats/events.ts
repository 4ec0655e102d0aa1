import manifest from "@/package.json";
import envelopeSchema from "@/schemas/event.schema.json";
import escalationSchema from "@/schemas/events/human_escalation.schema.json";
import curatedSchema from "@/schemas/events/regression_suite_curated.schema.json";
import completedSchema from "@/schemas/events/task_completed.schema.json";
import startedSchema from "@/schemas/events/task_started.schema.json";
import { visitJsonLines } from "./json-lines";
import { validatorFor } from "./schema";
import { decodeText, encodeFragment, lineEndOf } from "./text";
import { isRecord, spelled } from "./yaml";

export type CurationScope = "dedup" | "retire_orphan" | "consolidate" | "rename" | "mixed";

export interface CuratedPayload {
  curation_pr_url: string;
  scope: CurationScope;
  affected_test_ids: string[];
  affected_feature_correlation_ids: string[];
  scan_summary?: { plans_scanned: number; regression_events_consulted: number };
  refused_candidates?: { test_id: string; feature_correlation_id: string; reason: string }[];
}

export type EventContent =
  | { event_type: "task_started"; payload: { issue_url: string; branch: string | null } }
  | { event_type: "task_completed"; payload: { issue: string; empty_curation?: true } }
  | { event_type: "human_escalation"; payload: { summary: string; reason: "spinning_detected" | "spec_level_blocker" } }
  | { event_type: "regression_suite_curated"; payload: CuratedPayload };

export type WrittenEvent = EventContent & {
  timestamp: string;
  correlation_id: string;
  source: "qa";
  source_version: string;
};

const checkEnvelope = validatorFor(envelopeSchema);
const payloadChecks = {
  task_started: validatorFor(startedSchema),
  task_completed: validatorFor(completedSchema),
  human_escalation: validatorFor(escalationSchema),
  regression_suite_curated: validatorFor(curatedSchema),
};

export function assertValidPayload({ event_type, payload }: EventContent): void {
  const [violation] = payloadChecks[event_type](payload);
  if (violation) throw new Error(`The ${event_type} event would not be valid: ${violation.message}.`);
}

export function buildEvent(task: string, content: EventContent, now: Date): WrittenEvent {
  assertValidPayload(content);
  const event = {
    timestamp: now.toISOString().replace(/\.\d+Z$/, "Z"),
    correlation_id: task,
    event_type: content.event_type,
    source: "qa",
    source_version: manifest.version,
    payload: content.payload,
  } as WrittenEvent;
  const [violation] = checkEnvelope(event);
  if (violation) throw new Error(`The ${content.event_type} event would not be valid: ${violation.message}.`);
  return event;
}

/** A task starts and completes once, is curated once for each pull request, and escalates once for each summary. */
export function occasionOf(type: unknown, payload: unknown): string {
  const fields = isRecord(payload) ? payload : {};
  if (type === "regression_suite_curated") return `${type} ${spelled(fields.curation_pr_url).toLowerCase()}`;
  return type === "human_escalation" ? `${type} ${spelled(fields.summary)}` : spelled(type);
}

/** The line on which the log already records this occasion, if it does. */
export function findEvent(log: Uint8Array, task: string, content: EventContent): number | null {
  const occasion = occasionOf(content.event_type, content.payload);
  let found: number | null = null;
  visitJsonLines(decodeText(log).text, {
    broken: () => {},
    value(event, line) {
      if (
        isRecord(event) &&
        event.correlation_id === task &&
        occasionOf(event.event_type, event.payload) === occasion
      ) {
        found ??= line;
      }
    },
  });
  return found;
}

/** Adds one line in the log's own encoding and line ends, after every existing byte. */
export function appendEvent(log: Uint8Array, event: WrittenEvent): Buffer {
  const { text, encoding } = decodeText(log);
  const lineEnd = lineEndOf(text);
  const lead = text === "" || text.endsWith("\n") ? "" : lineEnd;
  return Buffer.concat([log, encodeFragment({ encoding, text: lead + JSON.stringify(event) + lineEnd })]);
}
