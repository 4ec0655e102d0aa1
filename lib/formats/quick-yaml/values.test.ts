import fc from "fast-check";
import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { readPlanText } from "../plan";
import { editPlan } from "../plan-edit";
import { quickYamlValues } from "./values";

const SAMPLE = `a: 1   # why
b:
  - c: "x\\ny"
    # note
    d:
    - 'it''s
      long'
    - ./e f

      g
    - "h \\
      \\ i\\xe9
      j"

  - "k": [l, 'm/n',
      { o: 1.2.3, "p": ~ },
    ]
    q: >-
      r
      s

      t
        u
v: |
  w
   # x
y:
  z
empty:
`;
const PLAN = `---
schema_version: 1
feature_correlation_id: FEAT-2026-0001
tests:
  - test_id: one
    covers: AC-1 is
      folded
    commands: ["a",
      b ] # why
    expected: >-
      c
      d

  - test_id: 'two'
    covers:
      "AC-2: e
      f"
    expected: g # why
    commands:
    - |
      h
  - test_id: three
    covers: AC-3
    commands:
      - i
    expected: j
---
`;
const MARKS = [..." \n\t\r-:#\"'\\[],{}&*!|>?%@`0x.é\u00a0\u2028"];
const PIECES = [
  "",
  "  ",
  "- ",
  ": ",
  " #",
  "\r\n",
  "null",
  "True",
  "a: b",
  "\n  z",
  "1e3",
  "\n       # z",
  "\n        ",
];

const damaged = (text) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(3), fc.constantFrom(...PIECES, ...MARKS)), {
      minLength: 1,
      maxLength: 3,
    })
    .map((edits) => edits.reduce((now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut), text));

it.each(["\n", "\r\n"])("reads the layouts that people write, with lines that end in %j", (lineEnd) => {
  expect(quickYamlValues(SAMPLE.replaceAll("\n", lineEnd))?.value).toEqual(parse(SAMPLE));
});

it("reads what the full library writes, in each of its styles", () => {
  const word = fc.constantFrom("curl", "-d", '\'{"a":', "1}'", "AC-1:", "#2", "$ID", "é—", "a\\b", "x\ny", "z\n\n[0]");
  const text = fc.array(word, { minLength: 1, maxLength: 30, size: "max" }).map((words) => words.join(" "));
  const tests = fc.array(fc.record({ covers: text, commands: fc.array(text, { maxLength: 2 }) }), { maxLength: 2 });
  const style = fc.record({
    defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE"),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE", "QUOTE_SINGLE", "BLOCK_FOLDED", "BLOCK_LITERAL"),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(0, 40, 80),
  });
  fc.assert(
    fc.property(tests, style, (list, options) => {
      const yaml = stringify({ tests: list }, options);
      expect(quickYamlValues(yaml)?.value, yaml).toEqual(parse(yaml));
    }),
    { numRuns: 200 },
  );
});

it("gives the full parser's result or none, however the text is damaged", () => {
  fc.assert(
    fc.property(damaged(SAMPLE), (text) => {
      const quick = quickYamlValues(text);
      if (quick) expect(quick.value, text).toEqual(parse(text));
    }),
    { numRuns: 2000 },
  );
});

it("calls a plan's layout simple only if each test can be removed or rewritten in place", () => {
  const read = (text) => readPlanText({ text, encoding: "utf-8" });
  expect(read(PLAN)).toMatchObject({ value: { hasSimpleLayout: true } });
  fc.assert(
    fc.property(damaged(PLAN), (text) => {
      const { value: plan } = read(text);
      for (const test of plan?.hasSimpleLayout && plan.tests.length > 1 ? plan.tests : []) {
        const rewritten = { ...test, test_id: "new", covers: "k: l", expected: "m", commands: [...test.commands, "n"] };
        for (const change of [null, rewritten])
          expect(editPlan(plan, new Map([[test.test_id, change]])).ok, text).toBe(true);
      }
    }),
    { numRuns: 150 },
  );
});
