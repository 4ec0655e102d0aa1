import fc from "fast-check";
import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { editPlan } from "./edit";
import { END } from "./model";

const PLAN = `# The plan
tasks:
- id: T1   # first
  files: [a.ts,   b.ts]
  after:
    - T0 # needed

  # Scores
  facets: { breadth: 9 }
  skeleton: |
    it()
  empty:
- id: T2
`;
const T1 = ["tasks", 0];

it.each([
  [[...T1, "id"], "007", "id: T1   #", 'id: "007"   #'],
  [[...T1, "files", 1], "c, d.ts", "b.ts]", '"c, d.ts"]'],
  [[...T1, "files", END], "c.ts", "b.ts]", "b.ts, c.ts]"],
  [[...T1, "files", 0], undefined, "a.ts,   ", ""],
  [[...T1, "after", END], "no", "# needed\n", '# needed\n    - "no"\n'],
  [[...T1, "after", 0], undefined, "after:\n    - T0", "after: []"],
  [[...T1, "facets", "logic"], "none", "9 }", "9, logic: none }"],
  [[...T1, "skeleton"], "a\nb", "|\n    it()", '"a\\nb"'],
  [[...T1, "empty", END], "R1", "empty:", "empty: [R1]"],
  [["tasks", 1, "id", END], "T3", "id: T2", "id: [T2, T3]"],
  [["tasks", 1], undefined, "- id: T2\n", ""],
  [["descoped", END], { requirement: "DoD#2" }, "T2\n", 'T2\ndescoped: [{ requirement: "DoD#2" }]\n'],
  [["gone", "too"], undefined, "", ""],
])("changes only what it must at %j", (at, value, before, after) => {
  const expected = PLAN.replace(before, after);
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  expect(editPlan(PLAN, [{ at, value }])).toBe(expected);
  expect(editPlan(windows(PLAN), [{ at, value }])).toBe(windows(expected));
});

it("changes one use of an anchor, and not the others", () => {
  const text = "a: &x { n: 1, m: 2 } # shared\nb: *x\nc: { <<: *x }\n";
  for (const key of ["a", "b", "c"]) {
    const edited = editPlan(text, [{ at: [key, "n"], value: 5 }]);
    expect(parse(edited, { merge: true })).toEqual({ ...parse(text, { merge: true }), [key]: { n: 5, m: 2 } });
    expect(edited).toContain("# shared");
  }
  expect(() => editPlan(`${text}d: { <<: *x, o: 3 }`, [{ at: ["d", "n"] }])).toThrow("cannot change d.n");
});

const key = fc.constantFrom("id", "files", "a b", "no");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.string({ unit: fc.constantFrom(..."a1 -:#'\"\n,[é") }), fc.nat(), fc.boolean(), fc.constant(null)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const LAYOUTS = [
  [(data) => stringify(data), parse],
  [(data) => stringify(data, { indentSeq: false, indent: 4 }), parse],
  [(data) => stringify(data, { collectionStyle: "flow" }), parse],
  [(data) => JSON.stringify(data), JSON.parse],
  [(data) => JSON.stringify(data, null, "\t"), JSON.parse],
];

it("makes any edit in any layout, and keeps JSON as JSON", () => {
  const edit = [fc.array(fc.nat(), { minLength: 1, maxLength: 4 }), fc.option(value, { nil: undefined })];
  fc.assert(
    fc.property(value, value, fc.constantFrom(...LAYOUTS), ...edit, (run, tasks, [write, read], choices, given) => {
      const text = write({ run, tasks });
      const expected = read(text);
      const at = [];
      let [parent, node] = [null, expected];
      for (const choice of choices) {
        if (typeof node !== "object" || node === null) break;
        const steps = Array.isArray(node) ? [...node.keys(), node.length] : [...Object.keys(node), "added"];
        at.push(steps[choice % steps.length]);
        [parent, node] = [node, node[at.at(-1)]];
      }
      if (given !== undefined) parent[at.at(-1)] = given;
      else if (Array.isArray(parent)) parent.splice(at.at(-1), 1);
      else delete parent[at.at(-1)];
      expect(read(editPlan(text, [{ at, value: given }]))).toEqual(expected);
    }),
    { numRuns: 300 },
  );
});
