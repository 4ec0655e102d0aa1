import { expect, test } from "vitest";
import { END } from "@/lib/formats/task-plan/model";
import { rebaseEdits } from "./rebase-edits";

const [one, two] = [{ id: "T1" }, { id: "T2", title: "Old", files: ["a", "b"] }];
const seen = { tasks: [one, two] };
const withTwo = (change) => ({ tasks: [one, { ...two, ...change }] });

test.each([
  ["another field changed", "tasks.1.title", withTwo({ files: [] }), ["tasks.1.title"]],
  ["the same field changed", "tasks.1.title", withTwo({ title: "Other" }), null],
  ["the same change was made", "tasks.1.title", withTwo({ title: "new" }), []],
  ["its task moved", "tasks.1.title", { tasks: [{ ...two, files: [] }] }, ["tasks.0.title"]],
  ["another task took its place", "tasks.1.title", { tasks: [one, { ...two, id: "T3" }] }, null],
  ["its entry moved", "tasks.1.files.1", withTwo({ files: ["b"] }), ["tasks.1.files.0"]],
  ["its entry changed", "tasks.1.files.1", withTwo({ files: ["a", "c"] }), null],
  ["its list grew", "tasks.1.files.2", withTwo({ files: ["a", "b", "c"] }), [`tasks.1.files.${END}`]],
  ["the same entry was added", "tasks.1.files.2", withTwo({ files: ["a", "b", "new"] }), []],
  ["its list was started", "descoped.0", { ...seen, descoped: ["R1"] }, [`descoped.${END}`]],
  ["its list went", "tasks.1.files.2", withTwo({ files: undefined }), null],
])("an edit, after %s", (_, path, current, expected) => {
  const at = path.split(".").map((key) => (/^\d/.test(key) ? Number(key) : key));
  expect(rebaseEdits([{ at, value: "new" }], seen, current)?.map((edit) => edit.at.join(".")) ?? null).toEqual(
    expected,
  );
});
