import fc from "fast-check";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { jsonTree } from "./json-tree";
import { readTaskPlan } from "./read";

const PLAN = `run: { id: alerts, plan_head: 0012e45 }
tasks:
  - id: 1
    declared_files: ['.\\src\\a.ts']
    facets: &usual { breadth: 1, novelty: imitate, risk: [{ class: money, cite: R1 }] }
  - id: T2
    declared_files: src/b.ts
    depends_on: [1]
    requirements: [DoD#2]
    facets: { <<: *usual, novelty: mechanical }
tdd_spec:
  - { task: T2, disposition: new-surface }
  - { disposition: no-runner }
open_questions: [{ question: Why?, proposed_default: Because, blocking: true }]
`;
const withTask = (fields) => `tasks:\n  - id: T1\n    declared_files: []\n    ${fields}\n`;

it("reads a plan as it is written", () => {
  expect(readTaskPlan(PLAN).value).toMatchObject({
    id: "alerts",
    planHead: "0012e45",
    tasks: [
      { id: "1", line: 3, declaredFiles: ["src/a.ts"], requirements: null, grounding: null, tddSpec: null },
      {
        declaredFiles: ["src/b.ts"],
        dependsOn: ["1"],
        requirements: ["DoD#2"],
        facets: { breadth: 1, novelty: "mechanical", logic: null, risks: [{ class: "money" }] },
        tddSpec: [{ at: ["tdd_spec", 0], line: 12 }],
      },
    ],
    looseTddSpec: [{ disposition: "no-runner" }],
    openQuestions: [{ question: "Why?", proposedDefault: "Because", isBlocking: true, answer: "" }],
  });
});

it("reads the same with a byte order mark and CRLF, and as JSON", () => {
  expect(readTaskPlan(`\uFEFF${PLAN.replaceAll("\n", "\r\n")}`)).toEqual(readTaskPlan(PLAN));
  const placeless = (text) =>
    JSON.stringify(readTaskPlan(text), (key, value) => (/^lines?$/.test(key) ? undefined : value));
  expect(placeless(JSON.stringify(parse(PLAN, { merge: true, schema: "failsafe" }), null, "\t"))).toBe(placeless(PLAN));
});

const BOMB = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join("\n");

it.each(
  [
    ["# Nothing\n", 1, "The plan is empty."],
    ["- a\n", 1, "The top level must be a map of keys, not a list."],
    ["run: {}\n", 1, 'The plan has no "tasks".'],
    ["run: {}\ntasks: []\n", 2, "tasks is empty."],
    ["tasks:\n  T1: {}\n", 1, "tasks must be a list."],
    ["tasks:\n  - T1\n", 2, "tasks[0] must be a map of keys, not text."],
    ["tasks:\n  - title: A\n", 2, "tasks[0] has no id."],
    ["tasks:\n  - id: T1\n", 2, "(T1) has no declared_files"],
    [`${withTask("")}  - id: T1\n    declared_files: []`, 5, "duplicate: the task on line 2 is also T1"],
    [withTask("id: T2"), 4, 'The key "id" is given twice.'],
    [withTask("title: a: b"), 4, "The YAML is broken"],
    [withTask("depends_on: [{ id: T0 }]"), 4, "tasks[0].depends_on[0] must be text, not a map."],
    [withTask("grounding: [{ disposition: new }]"), 4, "has no path"],
    [withTask("facets: [low]"), 4, "facets must be a map"],
    [withTask("dependsOn: [T0]"), 4, "tasks[0].dependsOn is not a known key. The nearest is depends_on."],
    [withTask("facets: { rsk: [auth] }"), 4, "The nearest is risk"],
    [`${withTask("")}tdd_spec: { T1: [] }`, 5, "tdd_spec is not an entry"],
    [`\`\`\`yaml\n${withTask("")}\`\`\``, 1, "inside a Markdown code fence"],
    [withTask("title:\u00A0A\n    more: B"), 4, "no-break space"],
    [withTask("override_score: 101"), 4, "from 0 to 100"],
    [withTask("title: &a [*a]"), 4, "no finished anchor"],
    [withTask(`title: ${"[".repeat(60)}${"]".repeat(60)}`), 4, "nested more than 50"],
    [withTask("title: \0"), 4, "NUL"],
    [`${withTask("")}open_questions: [{ question: A, blocking: maybe }]`, 5, "must be true or false"],
    [`${withTask("")}---\na: 1`, 5, "more than one YAML document"],
    [`a0: &a0 x\n${BOMB}\n${withTask("title: *a9")}`, expect.any(Number), "more than 200,000 entries"],
    ["#".repeat(2_000_001), 1, "over the limit"],
    ['{\n "tasks": [\n  {"id": "T1",}\n]}', 3, "expected a key in double quotes, and found }"],
    ['{\n "tasks": [\n  {"id": "T1"}\n', 3, "expected a comma or ], and found the end of the file"],
    ['{\n "tasks": "open\n}', 2, "a string that is not closed"],
    [`{"a":${"[".repeat(100_000)}`, 1, "nested more than 50"],
  ].map(([text, line, cause]) => [cause, line, text]),
)("names the line and the cause: %s", (cause, line, text) => {
  expect(readTaskPlan(text).problems).toEqual([{ line, message: expect.stringContaining(cause) }]);
});

it("accepts as JSON exactly what JSON.parse does, when one character is lost", () => {
  const works = (read, text) => {
    try {
      read(text);
      return true;
    } catch (error) {
      return error.message.includes("given twice");
    }
  };
  fc.assert(
    fc.property(fc.json({ maxDepth: 3 }), fc.nat(), (json, seed) => {
      const at = seed % (json.length + 1);
      const text = json.slice(0, at) + json.slice(at + 1);
      expect(works(jsonTree, text)).toBe(works(JSON.parse, text));
    }),
  );
});

it("gives a plan or a problem, wherever the text is cut", () => {
  for (let end = 0; end < PLAN.length; end++) {
    const parsed = readTaskPlan(PLAN.slice(0, end));
    expect(parsed.ok ? parsed.value.tasks.length : parsed.problems[0].line).toBeGreaterThan(0);
  }
});
