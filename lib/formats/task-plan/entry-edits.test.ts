import { expect, test } from "vitest";
import { editPlan } from "./edit";
import { entryEdits } from "./entry-edits";
import { readTaskPlan } from "./read";

const BLANK = {
  requirement: "",
  disposition: "",
  file: "",
  givenWhenThen: "",
  skeleton: "",
  coveredBy: "",
  reason: "",
};
const planWith = (entry) => `tasks:\n  - id: T1\n    declared_files: [a.js]\n${entry}`;
const taskOf = (text) => readTaskPlan(text).value.tasks[0];

function changed(text, values) {
  const task = taskOf(text);
  const entry = task.tddSpec?.[0] ?? null;
  return editPlan(text, entryEdits(task, entry, { ...BLANK, ...entry, ...values }));
}

const COVERED = planWith(
  "tdd_spec:\n  - task: T1 # mine\n    disposition: covered-by-existing\n    covered_by: a.test.js\n",
);

test("a claim that becomes a test loses its cover, and keeps its place and comments", () => {
  const text = changed(COVERED, { disposition: "behavior-change", givenWhenThen: "Given: a", skeleton: "it()\n// b" });
  expect(taskOf(text).tddSpec).toMatchObject([
    { at: ["tdd_spec", 0], disposition: "behavior-change", coveredBy: "", givenWhenThen: "Given: a" },
  ]);
  expect(text).toContain("# mine");
});

test("saving an entry as it is changes nothing", () => {
  expect(changed(COVERED, {})).toBe(COVERED);
});

test("a task with no entry gets one, with only what was filled in", () => {
  const text = changed(planWith(""), { disposition: "no-behavior", reason: "Only words", skeleton: "left over" });
  expect(taskOf(text).tddSpec).toMatchObject([{ disposition: "no-behavior", reason: "Only words", skeleton: "" }]);
});

test("a new skeleton keeps the file that the old one named", () => {
  const text = planWith(
    "    tdd_spec:\n      - { disposition: new-surface, skeleton: { file: a.test.js, name: adds } }\n",
  );
  expect(taskOf(changed(text, { skeleton: "it()" })).tddSpec).toMatchObject([{ file: "a.test.js", skeleton: "it()" }]);
});
