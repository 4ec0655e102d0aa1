import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { parse } from "yaml";
import type { LoggedEvent } from "@/testing/team";
import { readFolder } from "./read-folder";

export const STAND_IN_URL = "https://github.com/example/specs/pull/1";

export interface UpstreamSchemas {
  assertEvent(event: LoggedEvent): void;
  assertPlan(text: string): void;
}

/** Upstream's schemas as an oracle. Nothing here goes through Winnow's own readers or schemas. */
export function loadUpstreamSchemas(folder: string): UpstreamSchemas {
  const ajv = new Ajv2020({ strict: false, allErrors: true });
  addFormats(ajv);
  for (const [path, bytes] of Object.entries(readFolder(folder))) ajv.addSchema(JSON.parse(bytes.toString()), path);
  const assertValid = (schema: string, value: unknown): void => {
    assert.ok(ajv.validate(schema, value), `${schema}: ${ajv.errorsText()}\n${JSON.stringify(value)}`);
  };

  return {
    assertEvent(event) {
      const swapped = "curation_pr_url" in event.payload ? { curation_pr_url: STAND_IN_URL } : {};
      const payload = { ...event.payload, ...swapped };
      assertValid("event.schema.json", { ...event, payload });
      // Upstream has an envelope for this event, and no schema for its payload.
      if (event.event_type !== "task_completed") assertValid(`events/${event.event_type}.schema.json`, payload);
    },
    assertPlan: (text) => assertValid("test-plan.schema.json", parse(text.split(/^---\r?$/m)[1] ?? "")),
  };
}
