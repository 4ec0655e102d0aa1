import { expect, test } from "vitest";
import { ORC_CONFIG_FILE } from "@/lib/formats/paths";
import { installationForFile } from "@/testing/installation-for-file";
import { openShop } from "@/testing/shop";
import { Team } from "@/testing/team";
import { addAgent } from "../agents/settings";
import { runScan } from "../scan/run-scan";
import { draftTaskPlan } from "../task-plans/draft";
import { viewBands } from "./bands";
import { listConfigProblems, setSetting, unsetSetting } from "./settings";

const winnow = await installationForFile();
const TASKS = ["a", "b", "c", "d"].map((id) => ({ id, title: id, declared_files: [`${id}.js`], depends_on: [] }));
const PLAN = { name: "plan.json", text: JSON.stringify({ run: { id: "four" }, tasks: TASKS }) };

test("an ORC file changes a plan's waves, its own repository's before another's, and the workspace outranks it", async () => {
  const [specs, code] = [winnow.repository({ "README.md": "" }), winnow.repository({ "a.js": "" })];
  const team = new Team(winnow, await winnow.connect({ specs, code }), code, code);
  team.number = (await draftTaskPlan(team.ctx, { plan: PLAN })).number;
  const wavesIn = ({ overview }) => overview.schedule.waves.map((wave) => wave.join("")).join(" ");
  expect(wavesIn(await team.work())).toBe("abc d");

  specs.commit({ [ORC_CONFIG_FILE]: "max_wave_tasks: 1\n" });
  await team.scan();
  expect(wavesIn(await team.review())).toBe("a b c d");

  code.commit({ [ORC_CONFIG_FILE]: "max_wave_tasks: 2\ntdd_loop_max: 0\n" });
  await team.scan();
  expect(wavesIn(await team.review())).toBe("ab cd");
  expect(await listConfigProblems(team.ctx)).toMatchObject([
    { line: 2, message: expect.stringContaining("This is in") },
  ]);

  async function wavesAfterQueuedScan() {
    const where = { workspaceId: team.ctx.workspace.id, trigger: "settings", status: "queued" };
    await runScan(winnow.runtime, (await team.ctx.db.scan.findFirstOrThrow({ where })).id);
    return wavesIn(await team.review());
  }
  await setSetting(team.ctx, "max_wave_tasks", "4");
  expect(await wavesAfterQueuedScan()).toBe("abcd");
  await unsetSetting(team.ctx, "max_wave_tasks");
  expect(await wavesAfterQueuedScan()).toBe("ab cd");
});

test("a band table names only commands that an admin has defined", async () => {
  const team = await openShop(winnow, { specs: { [ORC_CONFIG_FILE]: "rubric_bands_override: [[0, 100, curl]]\n" } });
  await addAgent(team.ctx, { name: "careful", command: "true", roles: ["edit"] });
  await addAgent(team.ctx, { name: "reader", command: "true", roles: ["review"] });
  await team.scan();
  expect(await viewBands(await team.reenter())).toMatchObject({
    source: "override",
    bands: [{ agent: "curl", command: null }],
  });

  const name = (agent) => setSetting(team.ctx, "rubric_bands_override", [{ min: 0, max: 100, agent }]);
  for (const agent of ["carful", "reader"]) await expect(name(agent)).rejects.toThrow('Did you mean "careful"?');
  await name("careful");
  expect((await viewBands(await team.reenter())).bands).toMatchObject([{ command: "careful", note: null }]);
});
