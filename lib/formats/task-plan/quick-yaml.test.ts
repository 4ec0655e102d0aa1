import fc from "fast-check";
import { expect, it } from "vitest";
import { quickYamlTree } from "./quick-yaml";
import { yamlTree } from "./tree";

const PLAN = `---
run: { id: a, plan_head: 12e4 }   # why
tasks:
- id: T1
  title: A title that
    is folded

  # Files
  declared_files: [a/*.ts, "b c.ts", 'it''s', DoD#2, a.ts::a test]
  depends_on: []
  after:
    - T0 # first
    - { path: ~, risk: [{ class: x }] }
  skeleton: |
    it("a", () => {

      # b: c
    });
  reason: >-
    one
    two
  empty:
-   id: "T\\u00e9"
last: null
`;

it("reads the usual layouts itself, with the full parser's values and lines", () => {
  expect(quickYamlTree(PLAN)).toEqual(yamlTree(PLAN));
});

it("never disagrees with the full parser, however the text is damaged", () => {
  const damage = fc.tuple(
    fc.nat(),
    fc.nat(3),
    fc.constantFrom("", "  ", "- ", ": ", " #", "\n\n", ...` \n:-#,[]{}"'|>&*?!\\a`),
  );
  fc.assert(
    fc.property(fc.array(damage, { minLength: 1, maxLength: 3 }), (damages) => {
      const text = damages.reduce((rest, [seed, cut, put]) => {
        const at = seed % (rest.length + 1);
        return rest.slice(0, at) + put + rest.slice(at + cut);
      }, PLAN);
      const tree = quickYamlTree(text);
      if (tree) expect(tree, text).toEqual(yamlTree(text));
    }),
    { numRuns: 1500 },
  );
});
