import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { installationForFile } from "@/testing/installation-for-file";
import { Team } from "@/testing/team";
import { draftPass } from "../curation/draft-pass";
import { emitEvent } from "../delivery/emit";
import { exportTable } from "../export";
import { listLedger } from "../ledger/read";
import { decide } from "../proposals/decide";
import { listProposals } from "../proposals/list";
import { listCandidates, listRefused } from "../suite/candidates";
import { listCoFailures } from "../suite/co-failures";
import { listProblems } from "../suite/problems";
import { searchWorkspace } from "../suite/search";
import { readTableQuery } from "../table";
import { startWorkers } from "../workers";
import { enterWorkspace, listWorkspaces } from "../workspaces/enter";
import { getOverview } from "../workspaces/overview";
import { getPulse } from "../workspaces/pulse";
import { demoFolder, removeWorkspace } from "../workspaces/remove";
import { offerDemo, resetDemo } from "./lifecycle";

// These tests are one story, told in order, with the real queue and workers.
const winnow = await installationForFile();
const { runtime, owner } = winnow;
const enterDemo = () => enterWorkspace(owner, "demo");
const rowsOf = async (list, params = {}) => (await list(await enterDemo(), readTableQuery(params))).rows;
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

async function csvOf(table, params = {}) {
  let csv = "";
  for await (const chunk of exportTable(await enterDemo(), table, readTableQuery(params))) csv += chunk;
  return csv.trimEnd();
}

test("the demo shows every kind of candidate, refusal and problem, and a history", async () => {
  await offerDemo(runtime);
  const kinds = new Set((await rowsOf(listCandidates)).map(({ kind }) => kind));
  expect(kinds).toEqual(new Set(["retire_orphan", "dedup", "rename", "relink", "consolidate"]));
  const refusals = new Set((await rowsOf(listRefused)).map(({ refusalCode }) => refusalCode));
  expect(refusals).toEqual(new Set(["open_regression", "unreadable_log", "last_test", "set_up", "invalid_result"]));
  const ledger = (await rowsOf(listLedger, { sort: "kind" })).map(({ kind, pullRequest }) => [kind, pullRequest]);
  expect(ledger.join(" ")).toBe("excluded,212 excluded,212 merged,31 quarantined, retired,197 skipped,204 vanished,");
  expect(await rowsOf(listProblems)).toHaveLength(2);
  expect(await rowsOf(listCoFailures, { show: "qualifying" })).toHaveLength(2);
  expect(await rowsOf(listCoFailures, { show: "below" })).not.toEqual([]);

  const ctx = await enterDemo();
  const { trend, readyTasks, uncheckedPlans } = await getOverview(ctx);
  expect(uncheckedPlans).toEqual([{ repository: "larkspur/wallet", path: "plans/gift-cards/plan.yaml", tasks: 5 }]);
  expect([trend.length, readyTasks.length]).toEqual([6, 2]);
  expect(await searchWorkspace(ctx, "kiosk")).toMatchObject([{ group: "Features" }, { group: "Tests" }]);
});

test("the workers take a pass from its draft to its event, after which only the refusals are left", async () => {
  const team = new Team(winnow, await enterDemo());
  const reaches = (state) =>
    eventually(async () => expect(await team.review()).toMatchObject({ state, operation: { status: "done" } }));

  // As if the process had died before it queued the drafting, which the workers must find by themselves.
  const losingJobs = { ...team.ctx, jobs: { send: async () => {} } };
  team.number = (await draftPass(losingJobs, { task: "FEAT-2026-0102/T04" })).number;
  const stopPolling = await startWorkers(runtime, 3600);
  await reaches("in_review");
  const items = (await team.review()).items.filter(({ state }) => state !== "refused");
  await decide(team.ctx, team.number, { items, decision: "accepted" });
  await team.approve();
  await reaches("pr_open");
  await team.merge();
  const emission = await emitEvent(team.ctx, { url: (await team.pullRequest()).url });
  expect(emission).toMatchObject({ status: "emitted", departures: [], payload: { scope: "mixed" } });
  expect(emission.payload.refused_candidates).toHaveLength(5);

  const settled = { isBusy: false, counts: { proposals: 0, deliveries: 0 } };
  await eventually(async () => expect(await getPulse(team.ctx)).toMatchObject(settled));
  await eventually(async () => expect(await rowsOf(listCandidates)).toEqual([]));
  expect(await rowsOf(listRefused)).toHaveLength(5);
  stopPolling();
});

test.each(["tests", "features", "co-failures", "refused", "problems", "proposals", "deliveries", "activity"])(
  "its %s can be exported",
  async (table) => {
    expect(await csvOf(table)).toContain("\r\n");
  },
);

test("the wallet's audit exports both matrices, filtered and sorted as on the page", async () => {
  const lines = async (table, params) => (await csvOf(table, { audit: "1", ...params })).split("\r\n").slice(1);
  const verdicts = (await lines("audit-tasks", { sort: "verdict" })).map((line) => line.split(",").at(-1));
  expect(verdicts).toEqual(["REOPEN", "BLOCKED"]);
  const task = ".compozy/tasks/family-wallet/task_02.md";
  expect(await lines("audit-requirements", { task, origin: "none", q: "receipt" })).toEqual([
    expect.stringMatching(/^MUST email a receipt.*,missing,/),
  ]);
  expect(await lines("audits", { source: "pull_request" })).toEqual([expect.stringContaining(",done,FAIL,1,")]);
  expect(await searchWorkspace(await enterDemo(), "family-wallet")).toMatchObject([{ group: "Audits" }]);
});

test("a reset brings back its candidates and keeps its members, and a removal lasts", async () => {
  const viewer = await winnow.member(await enterDemo(), "viewer");
  await resetDemo(owner);
  expect(await rowsOf(listProposals)).toEqual([]);
  expect(await rowsOf(listCandidates)).toHaveLength(7);
  expect((await enterWorkspace(viewer, "demo")).grant).toEqual({ role: "viewer" });

  await removeWorkspace(await enterDemo());
  await offerDemo(runtime);
  expect(await listWorkspaces(owner)).toEqual([]);
  expect(existsSync(demoFolder(runtime))).toBe(false);
});
