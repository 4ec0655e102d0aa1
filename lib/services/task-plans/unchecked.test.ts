import { expect, test } from "vitest";
import { installationForFile } from "@/testing/installation-for-file";
import { Team } from "@/testing/team";
import { draftTaskPlan } from "./draft";
import { listUncheckedPlans } from "./unchecked";

const winnow = await installationForFile();
const PLAN = "tasks:\n  - { id: T1, declared_files: [a.js] }\n";

test("a plan is pointed out from its commit until it has a proposal, and other files are not", async () => {
  const code = winnow.repository({ "a.js": "" });
  const team = new Team(winnow, await winnow.connect({ code }), code, code);
  const others = { "notes.md": PLAN, "ci.yaml": "on: push\n", "broken.yaml": "declared_files: [\n", "gone.yaml": PLAN };
  code.commit({ "plans/a [1] é.yml": PLAN, ...others });
  code.commit({ "gone.yaml": null, "b.json": '{ "tasks": [{ "id": "T1", "declared_files": [] }] }' });
  await team.scan();
  const pathsAt = async (time) =>
    (await listUncheckedPlans({ ...team.ctx, now: () => new Date(time) })).map(({ path }) => path);
  const committed = Date.parse(code.git("log", "-1", "--format=%cI").trim());

  expect(await pathsAt(committed)).toEqual(["b.json", "plans/a [1] é.yml"]);
  expect(await pathsAt(committed + 16 * 24 * 3_600_000)).toEqual([]);
  await draftTaskPlan(team.ctx, { path: "b.json" });
  expect(await pathsAt(committed)).toEqual(["plans/a [1] é.yml"]);
});
