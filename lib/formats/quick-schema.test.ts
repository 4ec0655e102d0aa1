import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import common from "@/schemas/common.schema.json";
import failed from "@/schemas/events/qa_execution_failed.schema.json";
import filed from "@/schemas/events/qa_regression_filed.schema.json";
import resolved from "@/schemas/events/qa_regression_resolved.schema.json";
import plan from "@/schemas/test-plan.schema.json";
import { quickCheckFor } from "./quick-schema";

const ajv = new Ajv2020({ schemas: [common], strict: false });
const test = { test_id: "a", covers: "AC-1", commands: ["ls"], expected: "ok", tier: "smoke", components: ["api"] };

/** The value, with now and then a part that is replaced, left out or added. */
function near(value: unknown): fc.Arbitrary<unknown> {
  const stray = fc.constantFrom("", "A b", "a", 1, 2, null, true, [], [""], {});
  if (typeof value !== "object" || value === null) return fc.oneof({ arbitrary: fc.constant(value), weight: 9 }, stray);
  const parts = Object.entries(value).map(([key, part]) => near(part).map((changed) => [key, changed] as const));
  const entries = fc
    .tuple(fc.tuple(...parts), fc.nat(20), fc.nat(9))
    .map(([all, lost, added]) => [...all.filter((_, at) => at !== lost), ...(added ? [] : [["other", 1]])]);
  const whole = entries.map((kept) => (Array.isArray(value) ? kept.map(([, part]) => part) : Object.fromEntries(kept)));
  return fc.oneof({ arbitrary: whole, weight: 9 }, stray);
}

it.each([
  [plan.$id, plan, { schema_version: 1, feature_correlation_id: "FEAT-2026-0001", tests: [test] }],
  [failed.$id, failed, { commit_sha: "f0", manifest_hash: null, failed_tests: [{ test_id: "a", first_signal: "" }] }],
  [filed.$id, filed, { implementation_task_correlation_id: "T01", test_id: "a" }],
  [resolved.$id, resolved, { test_id: "a", filed_event_ts: "2026-04-20T14:24:00Z" }],
])("agrees with Ajv on %s", (_id, schema, valid) => {
  const [quick, full] = [quickCheckFor(schema), ajv.compile(schema)];
  expect(quick(valid)).toBe(true);
  fc.assert(
    fc.property(near(valid), (value) => quick(value) === full(value)),
    { seed: 1, numRuns: 500 },
  );
});

it.each([
  [{ type: "string", maxLength: 1 }, "ab"],
  [{ type: "integer", const: 1.5 }, 1.5],
  [{ $ref: "urn:winnow:common#/$defs/text", maxLength: 1 }, "ab"],
  [{ $ref: "#/$defs/text" }, "ab"],
  [{ type: "object", additionalProperties: { type: "string" } }, { a: 1 }],
  [{ type: "object", properties: { a: false } }, { a: 1 }],
  [{ type: "array", items: false }, [1]],
])("leaves %j to Ajv", (schema, value) => {
  expect(quickCheckFor(schema as object)(value)).toBe(false);
});
