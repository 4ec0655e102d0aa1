import { expect, it } from "vitest";
import { checkQuotation } from "./quotation";

const LINES = [
  "// Sums.",
  "test('sums', () => {",
  "\texpect(total).toBe(5);",
  "});",
  "- [x] Refunds **reach**",
  "  the rider",
  "});",
];

it.each([
  ["lines", 3, "expect(total)"],
  ["lines", 2, "test('sums',   () => {\r\n  expect"],
  ["block", 2, LINES.slice(0, 4).join("\n")],
  ["prose", 5, "Refunds reach the rider"],
])("holds as %s on line %i: %j", (form, line, quote) => {
  expect(checkQuotation(LINES, line, quote, form)).toEqual({ holds: true });
});

it.each([
  ["lines", 2, "expect(total)", "is not on line 2; it is on line 3"],
  ["lines", 6, "});", "is not on line 6; it is on line 7"],
  ["lines", 3, "Expect(total)", "is not on line 3, nor on any other"],
  ["lines", 9, "Sums", "is not on line 9, which is past the end of the file; it is on line 1"],
  ["block", 5, LINES.slice(0, 4).join("\n"), "is not on line 5; it is on line 1"],
  ["prose", 5, "the rider", "is not on line 5; it is on line 6"],
  ["prose", 5, "Refunds reach the driver", "is not on line 5, nor on any other"],
])("fails as %s on line %i: %j", (form, line, quote, cause) => {
  expect(checkQuotation(LINES, line, quote, form)).toMatchObject({ holds: false, cause });
});
