import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { editPlanAtOnce } from "@/lib/formats/task-plan/edit";
import { readTaskPlan } from "@/lib/formats/task-plan/read";
import { decidedPlan } from "./decided-plan";

const IDS = ["T1", "T2", "T3", "T4"];
const facets = { logic: "none" };
const dataOf = (ids, answered) => ({
  tdd_spec: ["T0", ...ids.toReversed()].map((task) => ({ task, disposition: "no-behavior" })),
  tasks: ["T0", ...ids]
    .toSorted()
    .toReversed()
    .map((id) => ({ id, declared_files: ["a.js"], facets })),
  open_questions: [0, 1].map((index) => ({
    question: `Question ${index}?`,
    proposed_default: "No: never",
    ...(answered.includes(index) && { answer: "No: never" }),
  })),
});
const LAYOUTS = [
  (data) => JSON.stringify(data),
  (data) => JSON.stringify(data, null, 2),
  (data) => stringify(data, { aliasDuplicateObjects: false }).replaceAll("\n", "\r\n"),
  (data) => stringify(data, { aliasDuplicateObjects: false, collectionStyle: "flow" }),
  (data) => stringify(data),
];

test("in any layout, the committed text loses the rejected tasks with their tests, gains the answers, and is otherwise the same", () => {
  fc.assert(
    fc.property(fc.constantFrom(...LAYOUTS), fc.subarray(IDS), fc.subarray([0, 1]), (layout, rejected, accepted) => {
      const text = layout(dataOf(IDS, []));
      const decisions = { rejectedTasks: new Set(rejected), acceptedDefaults: new Set(accepted) };
      const { plan, edits } = decidedPlan(readTaskPlan(text).value, decisions);
      const kept = IDS.filter((id) => !rejected.includes(id));
      const expected = dataOf(kept, accepted);
      expect(parse(editPlanAtOnce(text, edits))).toEqual(expected);
      expect(plan.tasks.map(({ id }) => id)).toEqual(expected.tasks.map(({ id }) => id));
    }),
  );
});
