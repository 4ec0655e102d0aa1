import { expect, it } from "vitest";
import { summarizeLog } from "./log-summary";

it.each([
  ["Mocha", "  Cart\n    ✔ adds\n    1) pays\n\n  1 passing (4ms)\n  1 failing\n\n  1) Cart\n       pays:"],
  ["Playwright", "\n  1) [chromium] › a.spec.ts:3:1 › Cart › pays ─────\n\n  1 failed\n  1 passed (2.0s)"],
  ["Vitest", "\n FAIL  a.test.ts > pays\n\n      Tests  1 failed | 1 passed (2)"],
  ["pytest", "FAILED test_a.py::pays - assert 1 == 2\n=== 1 failed, 1 passed in 0.02s ==="],
])("counts the tests in a log of %s, and names the failed one alone", (_, log) => {
  expect(summarizeLog("\n".repeat(100_000) + log)).toEqual({ executed: 2, failed: ["pays"] });
});
