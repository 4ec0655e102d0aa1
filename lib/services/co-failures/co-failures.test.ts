import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/formats/time";
import { installationForFile } from "@/testing/installation-for-file";
import { addRun, addRuns, resultOf } from "@/testing/results";
import { CART, CART_LOG, DUPLICATE, eventLine, ORPHAN, openShop, SEARCH, TASK_LINES } from "@/testing/shop";
import { setSetting } from "../config/settings";
import { exportTable } from "../export";
import { knownTests } from "../results/catalogue";
import { readTableQuery } from "../table";
import { enterWorkspace } from "../workspaces/enter";
import { consolidateCluster } from "./consolidate";
import { listClusters } from "./list-clusters";
import { listResultPairs } from "./list-pairs";
import { getCoFailureSummary } from "./summary";
import { getCluster, getFailsWith } from "./view-cluster";

const winnow = await installationForFile();

const connect = () => winnow.connect({ code: winnow.repository({ "README.md": "A shop\n" }) });
const idOf = async (ctx, title) => (await knownTests(ctx)).find((known) => known.title === title).id;

test("clusters are listed, explained and exported, and only a redundant one is consolidated", async () => {
  const ctx = await connect();
  await addRuns(ctx, {
    "adds tax": "F.F.F...F",
    "adds VAT": "F.F.F...F",
    ships: ".F.F.FF.F",
    tracks: ".F.F.F..F",
    idles: "........F",
  });
  expect(await getCoFailureSummary(ctx, {})).toMatchObject({ pairs: 2, clusters: 2, failingRuns: 7, outages: [9] });
  const pairs = async (params) =>
    (await listResultPairs(ctx, readTableQuery(params))).rows.map((row) => [row.testA.title, row.both, row.onlyA]);
  expect(await pairs({ sort: "-onlyA" })).toEqual([
    ["ships", 3, 1],
    ["adds tax", 3, 0],
  ]);
  expect(await pairs({ q: "tax vat", outages: "include" })).toEqual([["adds tax", 4, 0]]);
  expect(await pairs({ test: "3" })).toEqual([["tracks", 3, 0]]);
  expect(await pairs({ cluster: "nonsense" })).toEqual([]);
  let csv = "";
  for await (const chunk of exportTable(ctx, "co-failure-pairs", readTableQuery({ apart: "also" }))) csv += chunk;
  expect(csv.trim().split("\r\n").slice(1)).toEqual([
    "2,shop.test.js,ships,3,shop.test.js,tracks,3,1,0,4,3,0.75,0.3006,0.9544,2",
  ]);

  expect(await getCluster(ctx, 3, {})).toMatchObject({
    explanation: "also_apart",
    apart: [7],
    members: [{ marks: "2222" }, { marks: "2221" }],
  });
  expect(await getCluster(ctx, 4, {})).toBeNull();
  expect(await getFailsWith(ctx, 0, {})).toMatchObject({ count: 1, firstTests: [{ title: "adds VAT" }] });

  await expect(consolidateCluster(ctx, 2, {})).rejects.toMatchObject({ code: "conflict" });
  await expect(consolidateCluster(await winnow.member(ctx, "viewer"), 1, {})).rejects.toMatchObject({
    code: "forbidden",
  });
  const { number } = await consolidateCluster(ctx, 1, { until: "5" });
  const { request } = await ctx.db.proposal.findFirst({ where: { workspaceId: ctx.workspace.id, number } });
  const chosenFrom = { from: ctx.now() - 8 * HOUR_MS, to: ctx.now() - 4 * HOUR_MS };
  expect(request).toMatchObject({ tests: [0], keep: 1, chosenFrom });
});

test("one error points to a shared cause, and the rule's own period is the usual one", async () => {
  const ctx = await connect();
  await addRuns(ctx, { pays: "F.F.F", refunds: "F.F.F" }, { message: "Error: connect ECONNREFUSED 5432" });
  expect((await listClusters(ctx, readTableQuery({}))).rows).toMatchObject([
    { explanation: "shared_cause", signature: "Error: connect ECONNREFUSED <n>" },
  ]);
  await setSetting(ctx, "cofailure_window_days", "2");
  const later = { ...(await enterWorkspace(ctx, ctx.workspace.slug)), now: () => new Date(+ctx.now() + 5 * DAY_MS) };
  expect((await getCoFailureSummary(later, {})).pairs).toBe(0);
  expect((await getCoFailureSummary(later, { days: "30" })).pairs).toBe(1);
});

test("a pass's backtest follows each decision, and skips the runs that chose a consolidation", async () => {
  const failed_tests = ["cart-add", "cart-total"].map((test_id) => ({ test_id, first_signal: "500" }));
  const times = ["2026-05-20T09:00:00Z", "2026-05-21T09:00:00Z", "2026-05-22T09:00:00Z"];
  const log = times.map((at) => eventLine(CART, "qa_execution_failed", { failed_tests }, at)).join("");
  const team = await openShop(winnow, { orchestration: { [CART_LOG]: TASK_LINES + log } });
  const failing = (feature, ids, at) => {
    const results = ids.map((id) => resultOf(id, "failed", { file: "", suite: [feature] }));
    return addRun(team.ctx, results, { source: "events", startedAt: new Date(at) });
  };
  for (const at of times) await failing(CART, ["cart-add", "cart-total"], at);
  const alone = await failing(CART, ["cart-total"], "2026-03-01");
  const twin = await failing(SEARCH, [DUPLICATE], "2026-05-25");
  expect((await team.draft()).backtest).toBeNull();

  await team.decide(ORPHAN, { decision: "accepted" });
  expect((await team.review()).backtest).toMatchObject({ evidence: "unknown", removed: 1 });
  await team.decide(DUPLICATE, { decision: "accepted" });
  expect((await team.review()).backtest).toMatchObject({ failingRuns: 5, misses: [twin.number], withoutResults: 1 });
  await team.decide(DUPLICATE, { amendment: { survivor: { feature: SEARCH, testId: DUPLICATE } } });
  expect((await team.review()).backtest.misses).toEqual([]);

  await team.decide("cart-total", { decision: "accepted" });
  expect((await team.review()).backtest).toMatchObject({
    failingRuns: 1,
    misses: [alone.number],
    leftOut: { choosing: 4 },
  });
  await team.scan();
  const cluster = await getCluster(team.ctx, await idOf(team.ctx, "cart-add"), {});
  expect(cluster.candidate).toBe((await team.item("cart-total")).fingerprint);
});
