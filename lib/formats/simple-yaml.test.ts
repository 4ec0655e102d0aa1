import fc from "fast-check";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { readSimpleYaml } from "./simple-yaml";

const SAMPLE = `a: 1\nb:\n  - c: "x\\ny"\n    # note\n    d:\n    - 'it''s'\n    - e f\n\n  - g: [h, i/j]\nk: []\n`;

it("reads the layout that tools write", () => {
  expect(readSimpleYaml(SAMPLE)).toEqual({ a: 1, b: [{ c: "x\ny", d: ["it's", "e f"] }, { g: ["h", "i/j"] }], k: [] });
});

it("gives the full parser's result or none, however the text is damaged", () => {
  const marks = [..." \n\t\r-:#\"'\\[],{}&*!|>?%@`0x.é\u00a0\u2028"];
  const piece = fc.constantFrom("", "  ", "- ", ": ", " #", "\r\n", "null", "True", "a: b", "\n  z", "1e3", ...marks);
  const edits = fc.array(fc.tuple(fc.nat(SAMPLE.length), fc.nat(3), piece), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(edits, (list) => {
      const text = list.reduce((now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut), SAMPLE);
      const value = readSimpleYaml(text);
      if (value !== undefined) expect(value).toEqual(parse(text));
    }),
    { numRuns: 5000 },
  );
});
