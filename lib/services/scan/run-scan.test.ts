import { renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CONFIG_FILE, ORC_CONFIG_FILE, planPath, specPath } from "@/lib/formats/paths";
import { installationForFile } from "@/testing/installation-for-file";
import * as shop from "@/testing/shop";
import { CART, CART_LOG, ORPHAN, openShop, SEARCH } from "@/testing/shop";
import { listSettings, setSetting, unsetSetting } from "../config/settings";
import { draftPass } from "../curation/draft-pass";
import { exportTable } from "../export";
import { getCandidate, listCandidates, listRefused } from "../suite/candidates";
import { listFeatures } from "../suite/features";
import { listProblems } from "../suite/problems";
import { getTest, listTests } from "../suite/tests";
import { readTableQuery } from "../table";
import { pollForChanges } from "./poll";
import { cancelScan, getScanStatus, startScan } from "./request-scan";
import { runScan } from "./run-scan";

const winnow = await installationForFile();
const { runtime } = winnow;
const MINUTE_MS = 60_000;

const rowsOf = async (list, team, params = {}) => (await list(team.ctx, readTableQuery(params))).rows;

/** Polls, runs the scan that this queued, and returns what set it off. */
async function poll(team) {
  await pollForChanges(runtime, team.ctx.workspace);
  const scan = await runtime.db.scan.findFirst({ where: { workspaceId: team.ctx.workspace.id, status: "queued" } });
  if (scan) await runScan(runtime, scan.id);
  return scan?.trigger ?? null;
}

describe("scans", () => {
  test("follow connecting, a push to either repository, and the schedule", async () => {
    const team = await openShop(winnow);
    expect([await poll(team), await poll(team)]).toEqual(["connected", null]);
    team.orchestration.append(CART_LOG, shop.regressionFiled(ORPHAN));
    expect(await poll(team)).toBe("push");
    expect(await rowsOf(listTests, team, { state: "protected" })).toMatchObject([{ testId: ORPHAN }]);
    team.specs.commit({}, { branch: "elsewhere" });
    expect(await poll(team)).toBe(null);

    winnow.advanceClock(60 * MINUTE_MS);
    expect([await poll(team), await poll(team)]).toEqual(["schedule", null]);
    await setSetting(team.ctx, "scan_interval_minutes", 0);
    await team.reenter();
    winnow.advanceClock(600 * MINUTE_MS);
    expect(await poll(team)).toBe(null);
  });

  test("rewrite only the features that changed, and name the commit that removed a criterion", async () => {
    const team = await openShop(winnow, { specs: { ...shop.featureWithOrphan(3), ...shop.featureWithOrphan(4) } });
    await team.scan();
    await runtime.db.feature.updateMany({
      where: { workspaceId: team.ctx.workspace.id },
      data: { title: "as stored" },
    });
    const commit = team.specs.commit(shop.specFile(CART, ["AC-1"]), { message: "Drop totals" });
    team.specs.commit({
      [planPath("FEAT-2026-0003")]: null,
      [specPath("FEAT-2026-0003")]: null,
      [planPath("FEAT-2026-0004")]: "---\nschema_version: 2\n---\n",
    });
    await team.scan();

    expect(await rowsOf(listFeatures, team)).toMatchObject([
      { id: CART, title: expect.stringContaining("Shop"), criteriaCount: 1 },
      { id: SEARCH, title: "as stored" },
      { id: "FEAT-2026-0004", testCount: 0 },
    ]);
    expect((await rowsOf(listProblems, team))[0]).toMatchObject({ file: planPath("FEAT-2026-0004") });
    const [{ key }] = await rowsOf(listCandidates, team, { q: "cart-total" });
    const evidence = JSON.stringify((await getCandidate(team.ctx, key)).evidence);
    for (const fact of [commit, "Drop totals", "Pat Person"]) expect(evidence).toContain(fact);
  });

  test("can be cancelled while waiting or running, and the next one works", async () => {
    const team = await openShop(winnow);
    const waiting = await startScan(team.ctx);
    await cancelScan(team.ctx);
    await runScan(runtime, waiting.id);

    const engines = { run: (...call) => cancelScan(team.ctx).then(() => runtime.engines.run(...call)) };
    await runScan({ ...runtime, engines }, (await startScan(team.ctx)).id);
    expect(await getScanStatus(team.ctx)).toEqual({ progress: null, error: null, last: null });
    expect(await poll(team)).toBe(null);
    await team.scan();
    expect((await getScanStatus(team.ctx)).last).toMatchObject({ plans: 2, tests: 5, candidates: 2 });
  });

  test("refuse every removal while the orchestration repository is out of reach, and recover", async () => {
    const team = await openShop(winnow);
    await team.draft();
    await team.decideRest();
    const { location } = team.orchestration;
    renameSync(location, `${location}.away`);
    expect([await poll(team), await poll(team)]).toEqual(["connected", null]);
    expect(await rowsOf(listProblems, team)).toMatchObject([{ message: expect.stringContaining("not be fetched") }]);
    expect(await rowsOf(listCandidates, team)).toEqual([]);
    expect(await rowsOf(listRefused, team, { refusal: "unreadable_log" })).toHaveLength(2);
    expect((await team.review()).diffs).toEqual([]);

    renameSync(`${location}.away`, location);
    expect(await poll(team)).toBe("push");
    expect(await rowsOf(listProblems, team)).toEqual([]);
    expect(await rowsOf(listCandidates, team)).toHaveLength(2);
    expect((await team.review()).diffs).toHaveLength(2);
  });

  test("keep the last known plans while the specs repository is out of reach, but draft nothing from them", async () => {
    const team = await openShop(winnow);
    await team.scan();
    renameSync(team.specs.location, `${team.specs.location}.away`);
    expect(await poll(team)).toBe("push");
    expect((await getScanStatus(team.ctx)).last).toMatchObject({ tests: 5, problems: 1 });
    await team.draft();
    expect((await team.workThroughRetries()).state).toBe("failed");
  });
});

test("settings resolve key by key through the layers, and only an admin sets those that limit authority", async () => {
  const team = await openShop(winnow, {
    specs: {
      [ORC_CONFIG_FILE]: "stacked_pr_loc: 111\nstacked_pr_files: 11\nscan_budget_plans: 1\nmodel: any\n",
      [CONFIG_FILE]: "stacked_pr_files: 22\ncofailure_min_joint: 22\nrequire_second_approver: true\nscan_budget: 2\n",
    },
  });
  await team.scan();
  await setSetting(team.ctx, "cofailure_min_joint", "33");
  const settings = Object.fromEntries(listSettings(await team.reenter()).map((it) => [it.key, [it.value, it.layer]]));
  expect(settings).toMatchObject({
    scan_budget_plans: [50, "default"],
    require_second_approver: [false, "default"],
    stacked_pr_loc: [111, "orc"],
    stacked_pr_files: [22, "repository"],
    cofailure_min_joint: [33, "workspace"],
  });
  expect(await rowsOf(listProblems, team)).toMatchObject([
    { file: CONFIG_FILE, line: 3, message: expect.stringContaining("only by an admin") },
    { file: CONFIG_FILE, line: 4, message: expect.stringContaining('"scan_budget_plans"') },
  ]);

  await team.draft({ settings: { stacked_pr_loc: 444 } });
  const proposal = await runtime.db.proposal.findFirst({ where: { workspaceId: team.ctx.workspace.id } });
  expect(proposal.settings).toMatchObject({ stacked_pr_loc: 444, stacked_pr_files: 22, cofailure_min_joint: 33 });
  await expect(draftPass(team.ctx, { settings: { require_second_approver: false } })).rejects.toThrow("an admin");
  await expect(setSetting(team.ctx, "stacked_pr", "of")).rejects.toThrow("Did you mean");
  expect(await unsetSetting(team.ctx, "cofailure_min_joint")).toMatchObject({ value: 22, layer: "repository" });
});

test("repository text stays text in the database, in searches and in a CSV export", async () => {
  const plan = shop.SPECS_FILES[planPath(CART)].replace("AC-1: cart-add works.", String.raw`=SUM(1,\"2\")\n100%\0`);
  const team = await openShop(winnow, { specs: { [planPath(CART)]: plan } });
  await team.scan();
  expect((await getTest(team.ctx, CART, "cart-add")).covers).toBe('=SUM(1,"2")\n100%\uFFFD');
  expect(await rowsOf(listTests, team, { q: "%", page: "9", sort: "constructor" })).toHaveLength(1);
  await expect(getTest(team.ctx, CART, "\0")).rejects.toMatchObject({ code: "not_found" });

  let csv = "";
  for await (const chunk of exportTable(team.ctx, "tests", readTableQuery({ feature: CART }))) csv += chunk;
  expect(csv).toContain(`${CART},cart-add,"'=SUM(1,""2"")\n100%`);
  expect(csv.trimEnd().split("\r\n")).toHaveLength(4);
  expect(() => exportTable(team.ctx, "constructor", readTableQuery({}))).toThrow("not found");
});
