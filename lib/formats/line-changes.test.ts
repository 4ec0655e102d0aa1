import fc from "fast-check";
import { expect, test } from "vitest";
import { applyChanges, changesBetween, mergeTexts } from "./line-changes";

const texts = fc.array(fc.constantFrom("a\n", "b\n", "c\r\n", "\n", "d"), { maxLength: 12 }).map((all) => all.join(""));
const lines = (words) => `${words.split(" ").join("\n")}\n`;

test("a text's history can be replayed, and a side that changed nothing gives way", () => {
  fc.assert(
    fc.property(texts, texts, texts, (first, second, third) => {
      expect(applyChanges(first, changesBetween(first, second), changesBetween(second, third))).toBe(third);
      expect([mergeTexts(first, second, first), mergeTexts(first, second, second)]).toEqual([second, second]);
      expect(mergeTexts(first, second, third)).toBe(mergeTexts(first, third, second));
    }),
  );
});

test.each([
  ["far apart", "A b c d", "a b c d e", "A b c d e"],
  ["neighbouring lines", "a B c d", "a b C d", "a B C d"],
  ["one line", "a B c d", "a X c d", null],
  ["one place", "a b x c d", "a b y c d", null],
  ["a line added under one that went", "a c d", "a b x c d", null],
])("merging changes to %s", (_, mine, theirs, merged) => {
  expect(mergeTexts(lines("a b c d"), lines(mine), lines(theirs))).toBe(merged && lines(merged));
});
