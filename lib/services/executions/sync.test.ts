import { expect, test } from "vitest";
import { MOST_RUNS } from "@/lib/engines/health/executions";
import { outcomeIn } from "@/lib/engines/health/history";
import { logPath } from "@/lib/formats/paths";
import { DAY_MS } from "@/lib/formats/time";
import { installationForFile } from "@/testing/installation-for-file";
import { addRun, resultOf } from "@/testing/results";
import { CART, CART_LOG, CART_TESTS, eventLine, openShop, planFile, SEARCH } from "@/testing/shop";
import { Team } from "@/testing/team";
import { loadHistory } from "../results/history";
import { expireRuns } from "../results/retention";
import { followRename } from "../workspaces/renames";

const winnow = await installationForFile();

function execution(feature, commit, day, testCount, ...failed) {
  const run = { commit_sha: commit.padStart(40, "0"), plan_path: `/product/test-plans/${feature}.md` };
  const failures = failed.map((test_id) => ({ test_id, first_signal: `${test_id} got 500` }));
  const payload = { ...run, test_count: testCount, ...(failed.length > 0 && { failed_tests: failures }) };
  const time = new Date(Date.parse("2026-05-01") + day * DAY_MS).toISOString();
  return eventLine(feature, `qa_execution_${failed.length > 0 ? "failed" : "completed"}`, payload, time);
}

async function runsOf(ctx) {
  const { tests, runs } = await loadHistory(ctx, { branch: "", days: "all", until: null });
  return runs.map((run) => {
    const results = tests.flatMap(({ id, title }) => (outcomeIn(run, id) ? `${title} ${outcomeIn(run, id)}` : []));
    return `${run.commit?.replace(/^0+/, "")}.${run.attempt}: ${results.sort().join(", ")}`;
  });
}

test("plans on one commit share a run, a repeat is the next attempt, and each event counts once", async () => {
  const first = execution(SEARCH, "a", 1, 2, "search-twin");
  const orchestration = {
    [logPath(SEARCH)]: `${first.trim()}${first}{torn\n`,
    [CART_LOG]: execution(CART, "a", 1.1, 3),
  };
  const team = await openShop(winnow, { orchestration });
  await team.scan();
  const { resultsVersion } = team.ctx.workspace;
  team.orchestration.append(CART_LOG, eventLine(CART, "task_ready", {}));
  await team.scan();
  expect(team.ctx.workspace.resultsVersion).toBe(resultsVersion);

  team.orchestration.append(logPath(SEARCH), execution(SEARCH, "a", 2, 2));
  await team.scan();
  expect(await runsOf(team.ctx)).toEqual([
    "a.1: cart-add passed, cart-coupon passed, cart-total passed, search-basic passed, search-twin failed",
    "a.2: search-basic passed, search-twin passed",
  ]);
  const where = { workspaceId: team.ctx.workspace.id };
  expect(await team.ctx.db.failure.findMany({ where })).toMatchObject([{ message: "search-twin got 500" }]);

  winnow.advanceClock(399 * DAY_MS);
  team.orchestration.append(logPath(SEARCH), execution(SEARCH, "b", 3, 2));
  await team.scan();
  await expireRuns(winnow.runtime, team.ctx.workspace);
  expect(await runsOf(team.ctx)).toHaveLength(3);
  winnow.advanceClock(2 * DAY_MS);
  await expireRuns(winnow.runtime, team.ctx.workspace);
  team.orchestration.append(logPath(SEARCH), "\n");
  await team.scan();
  expect(await runsOf(team.ctx)).toEqual(["b.1: search-basic passed, search-twin passed"]);
  expect(await team.ctx.db.failure.count({ where })).toBe(0);
});

test("only a test that was in the plan at the time is said to have passed", async () => {
  const specs = winnow.repository(null);
  specs.commit(planFile(CART, CART_TESTS.slice(0, 2)), { date: "2026-05-03T00:00:00Z" });
  specs.commit(planFile(CART, CART_TESTS.slice(1)), { date: "2026-05-06T00:00:00Z" });
  const log = [
    execution(CART, "a", 0, 1),
    execution(CART, "b", 1, 2),
    execution(CART, "c", 3, 2, "cart-add"),
    execution(CART, "d", 4, 2, "cart-total"),
    execution(CART, "e", 6, 2),
    execution(CART, "f", 7, 1, "cart-total"),
  ];
  const team = await Team.connect(winnow, specs, winnow.repository({ [CART_LOG]: log.reverse().join("") }));
  await team.scan();
  expect(await runsOf(team.ctx)).toEqual([
    "b.1: cart-add passed, cart-coupon passed",
    "c.1: cart-add failed, cart-coupon passed",
    "d.1: cart-total failed",
    "e.1: cart-coupon passed, cart-total passed",
    "f.1: cart-total failed",
  ]);
});

test("a long log makes only its latest runs, and its older events stay out", async () => {
  const log = Array.from({ length: 5000 }, (_, n) => execution(SEARCH, String(n + 1), n / 500, 2));
  const team = await openShop(winnow, { orchestration: { [logPath(SEARCH)]: log.join("") } });
  await team.scan();
  team.orchestration.append(logPath(SEARCH), execution(SEARCH, "a", 11, 2));
  await team.scan();
  const runs = await runsOf(team.ctx);
  expect(runs).toHaveLength(MOST_RUNS + 1);
  expect(runs[0]).toMatch(`${5001 - MOST_RUNS}.1:`);
});

test("runs and tests follow a renamed repository, and later shards still join", async () => {
  const ctx = await winnow.connect({ code: winnow.repository({ "README.md": "" }) });
  const run = { commit: "a".repeat(40), repository: "shop/old" };
  const first = await addRun(ctx, [resultOf("adds", "failed")], run);
  await loadHistory(ctx);
  await ctx.db.$transaction((tx) => followRename(tx, ctx, { from: "shop/old", to: "shop/new" }));
  const later = [resultOf("adds", "passed"), resultOf("sums", "passed")];
  expect(await addRun(ctx, later, { ...run, repository: "shop/new" })).toEqual(first);
  const { tests, runs } = await loadHistory(ctx);
  expect([...tests, ...runs].map(({ repository }) => repository)).toEqual(Array(3).fill("shop/new"));
  expect(outcomeIn(runs[0], 0)).toBe("flaky");
});
