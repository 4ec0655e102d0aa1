import { expect, it } from "vitest";
import { stringify } from "yaml";
import { validatorFor } from "@/lib/formats/schema";
import { editPlan } from "@/lib/formats/task-plan/edit";
import schema from "@/schemas/task-plan.schema.json";
import { gatesForFile, NEW_TEST, R1, specOf, task } from "@/testing/gated-plans";

const check = gatesForFile();
const textOf = (plan) => stringify(Array.isArray(plan) ? { tasks: plan } : plan, { aliasDuplicateObjects: false });
const missesOf = async (text, documents?) => (await check(text, documents)).flatMap(({ misses }) => misses);

const existing = (path, disposition = "exists") => [
  task("T1", { declared_files: [path], grounding: [{ path, disposition }] }),
];
const grounded = (declared, path) => [
  task("T1", { declared_files: [declared], grounding: [{ path, disposition: "new" }] }),
];
const waiting = (...lists) => lists.map((depends_on, index) => task(`T${index + 1}`, { depends_on }));
const sharing = (first, second, depends_on = []) => [
  task("T1", { declared_files: [first] }),
  task("T2", { depends_on: ["T1"] }),
  task("T3", { declared_files: [second], depends_on }),
];
const authors = (declared, test_surface) => [
  task("T1", { tdd_spec: [{ ...NEW_TEST, file: "new/a.test.ts" }] }),
  task("T2", { declared_files: [declared], depends_on: ["T1"], facets: { test_surface } }),
];
const faceted = (facets) => [task("T1", { facets })];
const disposed = (entry, facets = {}) => [task("T1", { tdd_spec: [entry], facets })];
const REFACTOR = { novelty: "mechanical", test_surface: "update-existing" };
const CONSTANT = { novelty: "mechanical", test_surface: "none" };
const MONEY = { risk: [{ class: "money", cite: "models/user.ts" }] };
const COVERED = { disposition: "covered-by-existing", covered_by: "models/user.test.ts" };
const NO_BEHAVIOR = { disposition: "no-behavior", reason: "A constant" };
const NO_RUNNER = { disposition: "no-runner", reason: "There is none" };
const covered = (covered_by) => disposed({ ...COVERED, covered_by }, REFACTOR);
const atTop = (entry, changes = {}) => ({
  tasks: [task("T1", { tdd_spec: undefined, ...changes })],
  tdd_spec: [entry],
});
const citing = (evidence) => [task("T1", { grounding: [{ path: "new/T1.ts", disposition: "new", evidence }] })];

// The words of the one miss, a plan that has it, and a neighbour that has none.
const CASES = {
  grounding: [
    ["new/a.ts, which has no grounding entry", grounded("new/a.ts", "new/b.ts"), grounded("new/a.ts", "./new/a.ts")],
    ["new/*.ts, which has no", grounded("new/*.ts", "old/a.ts"), grounded("new/*.ts", "new/a.ts")],
    ["T2 declares", [task("T1"), task("T2", { grounding: undefined })], [task("T1"), task("T2")]],
    ["The nearest is models/user.ts.", existing("models/usr.ts"), existing("models/user.ts")],
    ["The nearest is tests/test_cart.py.", existing("api/deep/down/test_cart.py"), existing("tests")],
    ["The nearest is README.md.", existing("readme.md"), existing("readme.md", "new")],
    ["no file matches it", existing("models/*.js"), existing("models/**/*.{js,ts}")],
    ["but it does not", existing("app/(shop)/[slug]/page.tsx"), existing("app/(shop)/[id]/page.tsx")],
    ["must be exists or new", existing("README.md", "exist"), existing("README.md")],
  ],
  graph: [
    ["cycle: T1 → T3 → T2 → T1", waiting(["T3"], ["T1"], ["T2"]), waiting([], ["T1"], ["T1", "T2"])],
    ["cycle: T2 → T2", waiting([], ["T2"], ["T2"]), waiting(["T2"], [], ["T2"])],
    ["T9, an unknown task", waiting([], ["T9"]), waiting([], ["T1"])],
    ["T1 and T3 both declare a.ts", sharing("a.ts", "./a.ts"), sharing("a.ts", "a.ts", ["T2"])],
    ["both declare new/a/b.ts", sharing("new/a/*.ts", "new/a/b.ts"), sharing("new/a/*.ts", "new/a/b.md")],
  ],
  "tdd-collision": [
    ["both author new/a.test.ts", authors("new/a.test.ts", "new-tests"), authors("new/a.test.ts", "update-existing")],
    ["T1, through its tdd_spec, and T2", authors("new/*.test.ts", "new-tests"), authors("new/*.spec.ts", "new-tests")],
  ],
  disposition: [
    ["has no skeleton", disposed({ ...NEW_TEST, skeleton: " " }), disposed(NEW_TEST)],
    [
      "has no given_when_then",
      disposed({ disposition: "behavior-change", skeleton: "it()" }),
      disposed({ disposition: "behavior-change", skeleton: "it()", given_when_then: { given: "a", when: "b" } }),
    ],
    [
      "It must be one of",
      disposed({ ...NEW_TEST, disposition: "new-surfce" }),
      disposed({ ...NEW_TEST, disposition: undefined, kind: "new-surface" }),
    ],
    ["has no covered_by", covered(undefined), covered("models/user.test.ts")],
    ["The nearest is models/user.test.ts", covered("models/usr.test.ts:3"), covered("models/*.test.ts")],
    ["has 9 lines", covered("models/user.test.ts:10"), covered("models/user.test.ts:9")],
    ["that test is skipped", covered("models/user.test.ts:6"), covered("models/user.test.ts:4")],
    ["that test is skipped", covered("models/user.test.ts::shouts"), covered("models/user.test.ts::greet")],
    [
      'The nearest is "uses the name"',
      covered("models/user.test.ts::uses the"),
      covered("models/user.test.ts::uses the name"),
    ],
    ["no test of that name", covered("models/user.test.ts::whispers"), covered("models/user.test.ts::repeats 2 times")],
    [
      "no test of that name",
      covered("models/user.test.ts::wave > uses the name"),
      covered("models/user.test.ts::greet > uses the name"),
    ],
    [
      "no test of that name",
      covered("tests/test_cart.py::TestTill::test_total"),
      covered("tests/test_cart.py::TestCart::test_total"),
    ],
    ["no test of that name", covered("src/lib.rs::subtracts"), covered("src/lib.rs::adds_two")],
    [
      "no test of that name",
      covered("cart/cart_test.go::TestTotal/one_item"),
      covered("cart/cart_test.go::TestTotal/no_items"),
    ],
    ["is not a test file", covered("models/user.ts:3"), covered(["models/user.test.ts:3", "tests/test_cart.py"])],
    ["a folder", covered("tests"), covered("tests/test_cart.py::test_total[empty]")],
    ["needs test_surface: none", disposed(NO_BEHAVIOR, REFACTOR), disposed(NO_BEHAVIOR, { test_surface: "none" })],
    ["gives no reason", disposed({ disposition: "no-behavior" }, CONSTANT), disposed(NO_BEHAVIOR, CONSTANT)],
    ["gives no reason", atTop({ disposition: "no-runner" }), atTop(NO_RUNNER)],
    [
      "the whole run",
      [...disposed(NO_RUNNER), task("T2")],
      [...disposed(NO_RUNNER), task("T2", { tdd_spec: [NO_RUNNER] })],
    ],
    [
      "a risk (money)",
      disposed({ ...COVERED, reason: "Trust me" }, { ...REFACTOR, ...MONEY }),
      disposed(NEW_TEST, MONEY),
    ],
    ["a risk (money)", disposed(NO_BEHAVIOR, { ...CONSTANT, ...MONEY }), disposed(NEW_TEST, { ...CONSTANT, ...MONEY })],
    [
      "a risk (money)",
      atTop({ ...COVERED, task: "T1" }, { facets: { ...REFACTOR, ...MONEY } }),
      atTop({ ...COVERED, requirement: "R1" }, { facets: REFACTOR }),
    ],
    ["derive new-surface or behavior-change", disposed(COVERED), disposed({ ...COVERED, reason: "Only a move" })],
    [
      "T2 has no tdd_spec entry, so it derives no-behavior",
      [task("T1"), task("T2", { tdd_spec: [], facets: { ...CONSTANT, ...MONEY } })],
      [task("T1"), task("T2", { tdd_spec: [], facets: CONSTANT })],
    ],
    ["derive covered-by-existing", disposed(NEW_TEST, REFACTOR), disposed(NEW_TEST, { novelty: "mechanical" })],
    ["derive no-behavior", disposed(NEW_TEST, CONSTANT), disposed(NEW_TEST, { test_surface: "none" })],
    ["T7, an unknown task", atTop({ ...NEW_TEST, task: "T7" }), atTop({ ...NEW_TEST, task: "T1" })],
  ],
  facets: [
    ['the novelty "imitation"', faceted({ novelty: "imitation" }), faceted({ novelty: "novel-algorithm" })],
    ['the logic "constructor"', faceted({ logic: "constructor" }), faceted({ logic: "algorithmic" })],
    ["no test_surface", faceted({ test_surface: undefined }), faceted({ test_surface: "none" })],
    ['the uncertainty "lowish"', faceted({ uncertainty: "lowish" }), faceted({ uncertainty: "high (a new API)" })],
    ["a breadth of 2, but declares 1 entry", faceted({ breadth: 2 }), [task("T1", { declared_files: ["models/*"] })]],
    ['the risk class "mony"', faceted({ risk: [{ class: "mony", cite: "R1" }] }), faceted(MONEY)],
    ["(auth) with no cite", faceted({ risk: [{ class: "auth" }] }), faceted({ risk: [{ class: "auth", cite: "R1" }] })],
    ["(auth) with no cite", faceted({ risk: ["auth"] }), faceted({ risk: undefined })],
    ["T2 has no facets", [task("T1"), task("T2", { facets: null })], [task("T1", { facets: null })]],
    [
      "with no reason",
      [task("T1", { override_score: 5 })],
      [task("T1", { override_score: 5, override_reason: "Easy" })],
    ],
  ],
  evidence: [
    ["it is on line 3", citing('models/user.ts:2 — "interface User"'), citing('models/user.ts:3 — "interface User"')],
  ],
};

const ROWS = Object.entries(CASES).flatMap(([gate, cases]) => cases.map((row) => [gate, ...row]));

it.each(ROWS)("%s: %s", async (gate, words, faulty, neighbour) => {
  expect(await missesOf(textOf(faulty))).toMatchObject([{ gate, message: expect.stringContaining(words) }]);
  expect(await missesOf(textOf(neighbour))).toEqual([]);
});

it.each(ROWS)("each mend takes its miss away, in YAML and JSON: %s: %s", async (_gate, _words, faulty) => {
  for (const text of [textOf(faulty), JSON.stringify({ tasks: faulty, ...(faulty.tasks && faulty) }, null, 2)]) {
    const [miss] = await missesOf(text);
    for (const { edits } of miss.mends.slice(0, 2))
      expect((await missesOf(editPlan(text, edits))).map(({ message }) => message)).not.toContain(miss.message);
  }
});

it("bounces a requirement that no task names, until one does or it is descoped", async () => {
  const documents = { "docs/spec.md": specOf(`${R1}\n\n- DoD#2: The docs say so\n- R10: Guests leave`) };
  const text = textOf([task("T1", { requirements: ["R1", "R10"] })]);
  const misses = await missesOf(text, documents);
  expect(misses).toMatchObject([
    { gate: "coverage", task: null, file: "docs/spec.md", line: 6, message: "No task names DoD#2 (The docs say so)." },
  ]);
  expect(misses[0].mends.map(({ label }) => label)).toEqual(["Give DoD#2 to T1", "Descope DoD#2"]);
  for (const { edits } of misses[0].mends) expect(await missesOf(editPlan(text, edits), documents)).toEqual([]);
});

it("follows the plan's link, and bounces a broken one unless it is ORC's own", async () => {
  const linked = (run) => missesOf(textOf({ run, tasks: [task("T1", { requirements: [] })] }), { "a.md": specOf(R1) });
  expect(await linked({ spec: "a.md" })).toMatchObject([{ gate: "coverage", file: "a.md" }]);
  expect(await linked({ spec: "b.md" })).toMatchObject([{ gate: "coverage", file: null, line: 2 }]);
  expect(await linked({ intent_spec: "b.md" })).toEqual([]);
});

it("points each miss at its own line", async () => {
  const text = textOf([
    task("T1", { declared_files: ["a.ts", "b.ts"], grounding: [{ disposition: "exists", path: "a.ts" }] }),
    task("T2", { depends_on: ["T1", "T8"], facets: { logic: "odd" } }),
  ]);
  const lines = (await missesOf(text)).map(({ line }) => text.split("\n")[line - 1].trim());
  expect(lines).toEqual(["- b.ts", "path: a.ts", "- T8", "logic: odd"]);
});

it("skips, with a reason, each gate whose field no task has", async () => {
  const gates = await check("tasks: [{ id: T1, declared_files: [a.ts] }]", {});
  expect(gates.map(({ verdict, reason }) => reason ?? verdict)).toEqual([
    "No task has grounding.",
    "No task has requirements.",
    "pass",
    "No task has a tdd_spec.",
    "No task has a tdd_spec.",
    "No task has facets.",
    "There is no requirement spec, and the plan quotes no code.",
  ]);
  const empty = await check("tasks: [{ id: T1, declared_files: [a.ts], grounding: [], requirements: [] }]");
  expect(empty.slice(0, 2).map(({ verdict }) => verdict)).toEqual(["bounce", "bounce"]);
});

it("passes every value that the JSON Schema offers, and the schema refuses what the gate does", async () => {
  const validate = validatorFor(schema);
  const violations = (tasks) => validate({ tasks });
  const { risk, ...others } = schema.$defs.facets.properties;
  const choices = [
    ...Object.entries(others).flatMap(([key, property]) => (property.enum ?? []).map((value) => ({ [key]: value }))),
    ...risk.items.properties.class.enum.map((name) => ({ risk: [{ class: name, cite: "R1" }] })),
  ];
  const tasks = choices.map((facets, index) => task(`T${index}`, { facets }));
  expect([choices.length, violations(tasks), await missesOf(textOf(tasks))]).toEqual([20, [], []]);
  for (const faulty of [faceted({ novelty: "imitation" }), covered(undefined), existing("README.md", "exist")])
    expect(violations(faulty)).not.toEqual([]);
});
