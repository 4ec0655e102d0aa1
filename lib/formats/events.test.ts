import { expect, it } from "vitest";
import manifest from "@/package.json";
import { filed, NOW, ONE } from "@/testing/builders";
import { appendEvent, buildEvent, findEvent } from "./events";
import { encodeText } from "./text";

const task = `${ONE}/T05`;
const curated = (url) => ({
  event_type: "regression_suite_curated",
  payload: { curation_pr_url: url, scope: "dedup", affected_test_ids: ["a"], affected_feature_correlation_ids: [ONE] },
});
const content = curated("https://example.com/pull/1");
const event = buildEvent(task, content, NOW);

it("wraps a payload in the closed envelope", () => {
  const envelope = { timestamp: "2026-05-01T00:00:00Z", correlation_id: task, source: "qa" };
  expect(event).toEqual({ ...envelope, source_version: manifest.version, ...content });
});

it("builds no invalid event", () => {
  expect(() => buildEvent(task, curated("nowhere"), NOW)).toThrow("curation_pr_url");
  expect(() => buildEvent("T05", content, NOW)).toThrow("correlation_id");
});

it.each([
  ["utf-8", "", "", "\n", 1],
  ["utf-8", filed("a"), "\n", "\n", 2],
  ["utf-8-bom", `${filed("a")}\r\n`, "", "\r\n", 2],
  ["utf-16le", `${filed("a")}\n{"torn`, "\n", "\n", 3],
])("appends after every byte of a %s log, case %#", (encoding, text, lead, end, line) => {
  const after = appendEvent(encodeText({ encoding, text }), event);
  expect(after).toEqual(encodeText({ encoding, text: text + lead + JSON.stringify(event) + end }));
  expect(findEvent(after, task, content)).toBe(line);
  expect(findEvent(after, `${ONE}/T06`, content)).toBeNull();
  expect(findEvent(after, task, curated("https://example.com/pull/12"))).toBeNull();
});
