import fc from "fast-check";
import { expect, test } from "vitest";
import { packColumns, unpackColumns } from "@/lib/adapters/database/packed-columns";
import { durationIn } from "@/lib/engines/health/history";
import { DAY_MS } from "@/lib/formats/time";
import { installationForFile } from "@/testing/installation-for-file";
import { addRun, addRuns, resultOf } from "@/testing/results";
import { readTableQuery } from "../table";
import { createResultsCache } from "./cache";
import { knownTests, nextResultsVersion } from "./catalogue";
import { deleteRun } from "./delete-run";
import { getStandouts } from "./health-summary";
import { loadHistory } from "./history";
import { listRuns } from "./list-runs";
import { listResultTests } from "./list-tests";
import { scopeOf } from "./scope";
import { writeResults } from "./store";

const winnow = await installationForFile();
const code = winnow.repository({ "README.md": "" });
const connect = () => winnow.connect({ code });
const MARKS = { passed: ".", failed: "F", skipped: "s", flaky: "r" };

async function strips(ctx, params = {}) {
  const { rows } = await listResultTests(ctx, readTableQuery(params));
  return Object.fromEntries(
    rows.map(({ title, strip }) => [title, strip.map(({ outcome }) => MARKS[outcome]).join("")]),
  );
}

test("packing loses nothing", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(4), fc.nat(65_535))), (cells) => {
      const columns = {
        outcomes: Uint8Array.from(cells, ([a]) => a),
        durations: Uint16Array.from(cells, ([, b]) => b),
      };
      expect(unpackColumns(packColumns(columns))).toEqual(columns);
    }),
  );
});

test("shards join one run, and another process sees the same as the one that stored them", async () => {
  const ctx = await connect();
  const run = { commit: "a".repeat(40), job: "unit" };
  const first = await addRun(ctx, [resultOf("one", "passed", { durationMs: 1024.12 }), resultOf("two", "failed")], run);
  expect(await strips(ctx)).toEqual({ one: ".", two: "F" });
  expect(await addRun(ctx, [resultOf("two", "passed"), resultOf("nul\0", "skipped")], run)).toEqual(first);
  expect((await addRun(ctx, [resultOf("nul\0", "passed")], { ...run, attempt: 2 })).number).toBe(2);

  for (const reader of [ctx, { ...ctx, results: createResultsCache() }]) {
    expect(await strips(reader)).toEqual({ one: ".", two: "r", "nul\uFFFD": "s." });
    expect(durationIn((await loadHistory(reader)).runs[0], 0)).toBeCloseTo(1024, 0);
  }
});

test("the tests that a writer keeps in memory are those that another process reads", async () => {
  const ctx = await connect();
  const names = [{ suite: ['a "b"', "{c,d}", "NULL", ""] }, { file: "\\ \ud800", variant: "🌾" }];
  await addRun(
    ctx,
    names.map((name) => resultOf("one", "passed", name)),
  );
  await addRuns(ctx, { two: "." });
  expect(await knownTests(ctx)).toEqual(await knownTests({ ...ctx, results: createResultsCache() }));
});

test("a write that fails leaves no run and no test, in the database or in memory", async () => {
  const ctx = await connect();
  const identity = { source: "upload", repository: "x", commit: null, branch: "", job: "", build: "", attempt: 1 };
  const failing = writeResults(ctx, async ({ add }) => {
    await add(identity, { results: [resultOf("lost", "passed")], startedAt: ctx.now() });
    throw new Error("Midway");
  });
  await expect(failing).rejects.toThrow("Midway");
  await addRuns(ctx, { kept: "." });
  expect((await loadHistory(ctx)).tests).toMatchObject([{ id: 0, title: "kept" }]);
});

test("only an admin deletes a run, which then proves no flake", async () => {
  const ctx = await connect();
  const commit = "a".repeat(40);
  await addRun(ctx, [resultOf("one", "passed")], { commit });
  const { number } = await addRun(ctx, [resultOf("one", "failed")], { commit, attempt: 2 });
  expect(await strips(ctx, { health: "flaky_suspect" })).toEqual({ one: ".F" });
  expect((await listRuns(ctx, readTableQuery({ state: "flaked" }))).rows).toMatchObject([{ number }]);
  await expect(deleteRun(await winnow.member(ctx, "reviewer"), number)).rejects.toThrow("admin");
  await expect(deleteRun(await connect(), number)).rejects.toThrow("not found");
  await deleteRun(ctx, number);
  expect(await strips(ctx, { health: "never_failed" })).toEqual({ one: "." });
});

test("the overview's lists name a test once, however many variants it has", async () => {
  const ctx = await connect();
  const variants = ["a", "b", "c", "d", "e"].map((variant) => resultOf("many", "passed", { variant }));
  await addRun(ctx, [...variants, resultOf("single", "passed")]);
  const { neverFailed, neverFailedCount } = await getStandouts(ctx, {});
  expect([neverFailed.map(({ title }) => title), neverFailedCount]).toEqual([["many", "single"], 6]);
});

test("a scope is a branch and a period, which can end at a run", async () => {
  const ctx = await connect();
  const daysAgo = (days) => new Date(ctx.now().getTime() - days * DAY_MS);
  await addRun(ctx, [resultOf("a", "failed")], { branch: "main", startedAt: daysAgo(70) });
  await addRun(ctx, [resultOf("a", "skipped")], { branch: "main", startedAt: daysAgo(50) });
  await addRun(ctx, [resultOf("a", "flaky")], { branch: "topic", startedAt: daysAgo(1) });
  await addRun(ctx, [resultOf("a", "passed")]);
  const seen = async (filters) => (await loadHistory(ctx, scopeOf(ctx, filters))).runs.map(({ number }) => number);
  expect(await seen({})).toEqual([4]);
  expect(await seen({ days: "all" })).toEqual([1, 2, 4]);
  expect(await seen({ branch: "main", days: "all" })).toEqual([1, 2, 4]);
  expect(await seen({ branch: "topic" })).toEqual([3]);
  expect(await seen({ branch: "*", days: "60" })).toEqual([2, 3, 4]);
  expect(await seen({ until: "2" })).toEqual([1, 2]);
});

test("a renamed test keeps its history, and the table sorts, filters and searches", async () => {
  const ctx = await connect();
  await addRuns(ctx, { old: "FF  ", steady: "....", down: "FFFF", new: "  .." });
  await ctx.db.$transaction(async (tx) => {
    const data = { continuesAs: 3, version: await nextResultsVersion(tx, ctx) };
    await tx.testCase.updateMany({ where: { workspaceId: ctx.workspace.id, title: "old" }, data });
  });
  expect(Object.entries(await strips(ctx, { sort: "-failures" }))).toEqual([
    ["down", "FFFF"],
    ["new", "FF.."],
    ["steady", "...."],
  ]);
  expect(await strips(ctx, { health: "broken" })).toEqual({ down: "FFFF" });
  expect(await strips(ctx, { q: "SHOP stea" })).toEqual({ steady: "...." });
});

test("another process reads new tests as they were stored, and they go with their workspace", async () => {
  const ctx = await connect();
  const other = { ...ctx, results: createResultsCache() };
  for (const suites of [[["a"], ["a"], ["a", "b"], ["a", "c"], []], [["d"]]]) {
    const results = suites.map((suite, index) => ({ ...resultOf(`"${index}"`, "passed"), suite }));
    await addRun(ctx, results, { build: String(suites.length) });
    expect(await knownTests(other)).toEqual(await knownTests(ctx));
  }
  const where = { workspaceId: ctx.workspace.id };
  expect(await ctx.db.testCase.count({ where })).toBe(6);
  await ctx.db.workspace.delete({ where: { id: ctx.workspace.id } });
  expect(await ctx.db.testCase.count({ where })).toBe(0);
});
