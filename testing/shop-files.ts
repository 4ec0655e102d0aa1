import { logPath, planPath, registryPath, specPath } from "@/lib/formats/paths";
import type { Files } from "./git-repository";

// A small invented product. The cart's plan has an orphan, and the search's has a pair of duplicates.
export const CART = "FEAT-2026-0001";
export const SEARCH = "FEAT-2026-0002";
export const TASK = `${CART}/T02`;
export const BRANCH = "qa-curation/FEAT-2026-0001-T02";
export const ORPHAN = "cart-coupon";
export const DUPLICATE = "search-twin";
export const ISSUE_URL = "https://forge.example/shop/api/issues/7";

export type TestSketch = [id: string, criterion: string, path?: string];

export function planFile(feature: string, tests: TestSketch[], prose = "Run these against a seeded shop."): Files {
  const entries = tests.map(
    ([id, criterion, path = id]) =>
      `  - test_id: ${id}\n    covers: "${criterion}: ${id} works."\n    commands:\n      - curl -sS http://localhost:8080/${path}\n    expected: HTTP status is 200.\n`,
  );
  const text = `---\nschema_version: 1\nfeature_correlation_id: ${feature}\ntests:\n${entries.join("")}---\n\n${prose}\n`;
  return { [planPath(feature)]: text };
}

export function specFile(feature: string, criteria: string[]): Files {
  const items = criteria.map((id) => `- **${id}** — Rule ${id.slice(3)} of ${feature} holds.\n`);
  return { [specPath(feature)]: `# ${feature} — Shop\n\n## Acceptance criteria\n\n${items.join("")}` };
}

/** A feature whose test `old-<n>` is an orphan. */
export function featureWithOrphan(n: number): Files {
  const feature = `FEAT-2026-${String(n).padStart(4, "0")}`;
  return {
    ...specFile(feature, ["AC-1"]),
    ...planFile(feature, [
      [`kept-${n}`, "AC-1"],
      [`old-${n}`, "AC-2"],
    ]),
  };
}

export const CART_TESTS: TestSketch[] = [
  ["cart-add", "AC-1"],
  [ORPHAN, "AC-2"],
  ["cart-total", "AC-3"],
];
export const SEARCH_TESTS: TestSketch[] = [
  ["search-basic", "AC-1", "search"],
  [DUPLICATE, "AC-2", "search"],
];

export const SPECS_FILES: Files = {
  ...specFile(CART, ["AC-1", "AC-3"]),
  ...planFile(CART, CART_TESTS),
  ...specFile(SEARCH, ["AC-1", "AC-2"]),
  ...planFile(SEARCH, SEARCH_TESTS),
};

export function eventLine(id: string, type: string, payload: object, timestamp = "2026-05-30T09:00:00Z"): string {
  const event = { timestamp, correlation_id: id, event_type: type, source: "qa", source_version: "1.0.0", payload };
  return `${JSON.stringify(event)}\n`;
}

const FILED_AT = "2026-05-31T08:00:00Z";
export const OPEN_REGRESSION = `open qa_regression_filed at ${FILED_AT} on ${CART}/T01 without matching qa_regression_resolved`;

export function regressionFiled(testId: string): string {
  const payload = {
    implementation_task_correlation_id: `${CART}/T01`,
    test_id: testId,
    failing_qa_execution_event_ts: FILED_AT,
    failing_commit_sha: "a".repeat(40),
    regression_inbox_file: `inbox/qa-regression/${CART}-${testId}.md`,
  };
  return eventLine(CART, "qa_regression_filed", payload, FILED_AT);
}

export function regressionResolved(testId: string): string {
  const at = "2026-05-31T18:00:00Z";
  const payload = {
    implementation_task_correlation_id: `${CART}/T01`,
    test_id: testId,
    filed_event_ts: FILED_AT,
    resolving_qa_execution_event_ts: at,
    resolving_commit_sha: "b".repeat(40),
  };
  return eventLine(CART, "qa_regression_resolved", payload, at);
}

export const CART_LOG = logPath(CART);
export const TASK_LINES =
  eventLine(TASK, "task_created", { issue: "shop/api#7", issue_url: ISSUE_URL, title: `[${TASK}] Curate the cart` }) +
  eventLine(TASK, "task_ready", { issue: "shop/api#7" });

export const ORCHESTRATION_FILES: Files = {
  [registryPath(CART)]: `---
correlation_id: ${CART}
task_graph:
  - { id: T01, type: implementation, depends_on: [], assigned_repo: shop/api }
  - { id: T02, type: qa_curation, depends_on: [T01], assigned_repo: shop/api }
---
`,
  [CART_LOG]: TASK_LINES,
};
