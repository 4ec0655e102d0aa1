import { expect, it } from "vitest";
import { readPullRequestBody } from "@/lib/formats/recovered-report";
import { aTest, ONE, TWO } from "@/testing/builders";
import { curatedPayload, departuresFromApproval } from "./merged-change";

const [a, b, c] = ["a", "b", "c"].map((id) => aTest(id));
const plan = (after) => [{ feature: ONE, before: [a, b, c], after }];
const payload = (after, body) => curatedPayload("https://example.com/pull/1", plan(after), readPullRequestBody(body));
const orphan = (id) => `### Orphan: \`${id}\` on ${ONE}\n`;

it.each([
  ["a retirement", [a, b], orphan("c"), "retire_orphan", ["c"]],
  ["a survivor that needed no edit", [a, c], "### Dedup: `b` → `a`", "dedup", ["b", "a"]],
  ["a rename that the body omits", [a, b, { ...c, test_id: "d" }], "", "rename", ["c", "d"]],
  ["a removal that was taken back", [a, b], orphan("b") + orphan("c"), "retire_orphan", ["c"]],
  ["a removal added by hand", [a], "### Dedup: `b` → `a`", "mixed", ["b", "a", "c"]],
  ["a relink", [a, b, { ...c, covers: "AC-2" }], "", "mixed", ["c"]],
  ["a shortened body", [{ ...a, covers: "AC-1; AC-2" }, c], "Scope: dedup.", "dedup", ["b", "a"]],
])("reports %s", (_, after, body, scope, ids) => {
  expect(payload(after, body)).toMatchObject({
    scope,
    affected_test_ids: ids,
    affected_feature_correlation_ids: [ONE],
  });
});

it("carries refusals and the scan summary, and counts no refusal as affected", () => {
  const body = `### Orphan: \`z\` on ${TWO} — REFUSED\n- why\n## Scan summary\n- Plans scanned: 7\n- Regression events consulted: 0`;
  expect(payload([a, b], body)).toMatchObject({
    affected_test_ids: ["c"],
    affected_feature_correlation_ids: [ONE],
    scan_summary: { plans_scanned: 7, regression_events_consulted: 0 },
    refused_candidates: [{ test_id: "z", feature_correlation_id: TWO, reason: "why" }],
  });
  expect(payload([a, b], "")).not.toHaveProperty("refused_candidates");
});

it("has nothing to report when no test changed", () => expect(payload([c, b, a], orphan("c"))).toBeNull());

it("tells how the merge departs from the approval", () => {
  expect(departuresFromApproval(plan([a, b]), plan([a, c]))).toEqual([
    `c on ${ONE} was approved to be removed, but was not.`,
    `b on ${ONE} was removed, which was not approved.`,
  ]);
});
