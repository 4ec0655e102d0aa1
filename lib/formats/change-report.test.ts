import { expect, test } from "vitest";
import { writeChangeReport } from "./change-report";

test("a body keeps within any limit, and gives up the accepted tests' details before the refusals", () => {
  const tests = (count, text) =>
    Array.from({ length: count }, (_, index) => ({ name: `test ${index}`, facts: { Why: text } }));
  const report = {
    summary: ["Two kinds."],
    heading: "Removed",
    accepted: tests(100, "an accepted detail"),
    refused: tests(20, "a refusal"),
    reviewUrl: "http://localhost/1",
  };
  const shown = [9000, 2000, 900, 500, 100].map((limit) => {
    const body = writeChangeReport(report, limit);
    expect(body.length).toBeLessThanOrEqual(limit);
    return ["accepted detail", "test 99", "a refusal", "test 19", report.reviewUrl].filter((text) =>
      body.includes(text),
    ).length;
  });
  expect(shown).toEqual([5, 4, 3, 2, 1]);
});
