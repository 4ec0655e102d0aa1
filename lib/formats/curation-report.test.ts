import fc from "fast-check";
import { expect, it } from "vitest";
import { ONE, TWO } from "@/testing/builders";
import { writeEmptyPassComment, writePullRequestBody } from "./curation-report";
import { readPullRequestBody } from "./recovered-report";
import { oneLine } from "./text";

const REASON = `open qa_regression_filed at 2026-04-10T08:00:00Z on ${TWO}/T01 without matching qa_regression_resolved`;
const entry = (kind, testId, keep, reason = "why") => ({
  kind,
  subject: { feature: ONE, testId },
  keep: keep ? { feature: ONE, testId: keep } : null,
  reason,
});
const report = (fields = {}) => ({
  name: `${ONE}/T05`,
  scope: "mixed",
  accepted: [entry("dedup", "b", "a"), entry("retire_orphan", "c")],
  refused: [entry("retire_orphan", "d", null, REASON)],
  plansScanned: 7,
  regressionEventsConsulted: 14,
  durationMs: 20,
  issue: { repository: "acme/api", number: 3 },
  reviewUrl: "http://localhost/p/1",
  ...fields,
});
const write = (fields, limit = 60_000) => writePullRequestBody(report(fields), limit);

it("writes the fixed lines, and reads them back", () => {
  const body = write();
  expect(body.split("\n").filter((line) => /^#|^Closes/.test(line))).toEqual([
    "## Summary",
    "## Accepted candidates",
    "### Dedup: `b` → `a`",
    `### Orphan: \`c\` on ${ONE}`,
    "## Refused candidates",
    `### Orphan: \`d\` on ${ONE} — REFUSED`,
    "## Scan summary",
    "## How to review",
    "Closes acme/api#3",
  ]);
  expect(body).toContain(`${ONE}/T05. Scope: mixed. 2 accepted, 1 refused.`);
  expect(body).toContain(REASON);
  expect(readPullRequestBody(body)).toEqual({
    scope: "mixed",
    accepted: [
      { kind: "dedup", testIds: ["b"], keepId: "a" },
      { kind: "retire_orphan", testIds: ["c"], keepId: null },
    ],
    refused: [{ testId: "d", feature: ONE, reason: REASON }],
    plansScanned: 7,
    regressionEventsConsulted: 14,
  });
});

it("marks an empty section, and tells an empty pass's refusals", () => {
  expect(write({ refused: [] })).toContain("## Refused candidates\n\n(none)");
  expect(writeEmptyPassComment(report({ accepted: [] }))).toMatch(/0 accepted, 1 refused.*REFUSED.*open qa_/s);
});

it("reads another tool's body", () => {
  const body = [
    "### Dedup: `x` -> `y` — REFUSED",
    `- last test of\n  ${TWO}`,
    "* needs a person",
    "## Scan summary",
    "- **Plans scanned:** 1,200",
  ].join("\n");
  expect(readPullRequestBody(body.replaceAll("\n", "\r\n"))).toMatchObject({
    refused: [{ testId: "x", feature: TWO, reason: `last test of ${TWO}; needs a person` }],
    plansScanned: 1200,
    regressionEventsConsulted: null,
  });
});

it("keeps any text as text", () => {
  const pieces = [
    "\n### Orphan: `z` — REFUSED",
    "\n- Plans scanned: 9",
    "Closes #1",
    "@all",
    "<!--",
    "\\",
    "_",
    "*",
    " ",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
      const text = `x${parts.join("")}`;
      const body = write({
        accepted: [{ ...entry("rename", "b", "a"), note: text }],
        refused: [entry("dedup", "d", "a", text)],
      });
      expect(body).not.toMatch(/@all|#1|(?<!\\)<!--/);
      expect(readPullRequestBody(body)).toMatchObject({ plansScanned: 7, refused: [{ reason: oneLine(text) }] });
    }),
  );
});

it.each([
  [3000, 40],
  [900, 0],
])("fits %i characters by shortening only what was accepted", (limit, headings) => {
  const body = write({ accepted: Array(40).fill(entry("retire_orphan", "c", null, "why ".repeat(30))) }, limit);
  expect(body.length).toBeLessThanOrEqual(limit);
  expect(readPullRequestBody(body).accepted).toHaveLength(headings);
  expect(readPullRequestBody(body).refused).toMatchObject([{ reason: REASON }]);
});

it("says so when the refusals alone do not fit", () => expect(() => write({}, 100)).toThrow("do not fit"));
