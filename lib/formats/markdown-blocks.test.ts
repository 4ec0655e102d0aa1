import fc from "fast-check";
import { expect, it } from "vitest";
import { readAnyBlocks, readPlainBlocks } from "./markdown-blocks";

const shown = (blocks) => blocks.map(({ readLines, ...block }) => ({ ...block, lines: readLines() }));

it("reads headings, paragraphs and flat lists without the full parser", () => {
  const text = "# A\n\nb\nc\n\n## D\n- **AC-1** — `e`\n  f\n- [x] ~~g~~\n\n1. h\n2. i\n";
  expect(shown(readPlainBlocks(text))).toEqual(shown(readAnyBlocks(text)));
});

it("gives the full parser's blocks or none", () => {
  const lead = fc.constantFrom("", "", "", "# ", "### ", "- ", "* ", "1. ", "2. ", "  ", "   ", "  - ", "> ");
  const words = ["a", "b c", "**d**", "`e", "f`", "~~g", "h~~", "[x] i", "j | k", "l #", "m ", "n\\", "[x]: o", "---"];
  const line = fc.oneof({ arbitrary: fc.tuple(lead, fc.constantFrom(...words)), weight: 3 }, fc.constant([]));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), fc.constantFrom("\n", "\r\n"), (lines, lineEnd) => {
      const text = lines.map((parts) => parts.join("")).join(lineEnd);
      const plain = readPlainBlocks(text);
      if (plain) expect(shown(plain), text).toEqual(shown(readAnyBlocks(text)));
    }),
    { numRuns: 2000 },
  );
});
