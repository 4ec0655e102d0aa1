import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installationForFile } from "@/testing/installation-for-file";
import { addRun, resultOf } from "@/testing/results";
import { enableCommands } from "../commands/settings";
import { readTableQuery } from "../table";
import { requireRepository } from "../workspaces/repositories";
import { latestCauses, pickCause } from "./causes";
import { listDiagnoses } from "./list";
import { runDiagnosis } from "./run-diagnosis";
import { startDiagnoses } from "./start";
import { approveDiagnosis, cancelDiagnosis, diagnoseOnDefaultBranch, startBisection } from "./steer";
import { getAttemptCommand, getTestDiagnoses, listTestDiagnoses } from "./view";

const winnow = await installationForFile();

/** Awaited, so that no seed changes their order. */
const cartTests = (fill) => ({
  "test/cart.test.mjs": `import { test } from "node:test";
    const cart = [];
    await test("fills", () => { ${fill} });
    await test("is empty", () => { if (cart.length > 0) throw new Error("Not empty"); });`,
});

/** Test 0 has passed on a retry, on the commit that `prepare` returns. */
async function connect(settings, prepare = (code) => code.head()) {
  const code = winnow.repository(cartTests(""));
  const commit = prepare(code);
  const ctx = await winnow.connect({ code });
  await addRun(ctx, [resultOf("is empty", "flaky", { file: "" }), resultOf("gone", "passed", { file: "" })], {
    commit,
  });
  const { name } = await requireRepository(ctx, "code");
  if (settings) await enableCommands(ctx, name, settings);
  const latest = async (test = 0) => (await getTestDiagnoses(ctx, test)).latest;
  const start = async (test = 0) => (await startDiagnoses(ctx, [test])) && (await latest(test)).id;
  const run = async (id, test = 0) => (await runDiagnosis(winnow.runtime, id)) ?? latest(test);
  return { code, ctx, commit, latest, start, run };
}

test("finds an order dependence on the commit where the test flaked, and the commit that brought it", async () => {
  let culprit = "";
  const { ctx, commit, start, run } = await connect({}, (code) => {
    culprit = code.commit(cartTests("cart.push(1)"), { message: "Fill the cart" });
    const flaked = code.commit({ "README.md": "Shop" });
    code.commit(cartTests(""));
    return flaked.slice(0, 10);
  });
  const [id, again] = await Promise.all([start(), start()]);
  expect(again).toBe(id);
  await expect(startBisection(ctx, id)).rejects.toThrow("Only a finished diagnosis");
  const [done] = await Promise.all([run(id), run(id)]).then((views) => views.filter((view) => !view.isActive));
  expect(done).toMatchObject({
    status: "done",
    commit: expect.stringMatching(`^${commit}`),
    flakedIn: 1,
    runner: { name: "node:test" },
    tallies: { alone: { passed: 5, failed: 0 }, group: { passed: 0, failed: 5 }, parallel: { failed: 6 } },
  });
  expect((await getAttemptCommand(ctx, done.attempts[5].id)).log).toContain("Not empty");
  expect((await getTestDiagnoses(ctx, 0)).suggestion.cause).toBe("order-dep");

  await startBisection(ctx, id);
  const { result } = (await run(id)).bisection;
  expect(result).toMatchObject({ suspects: [{ commit: culprit, subject: "Fill the cart" }], before: "clean" });
  expect(result.confidence).toBeGreaterThan(0.95);
  const where = { workspaceId: ctx.workspace.id };
  expect(await ctx.db.run.count({ where })).toBe(1);
  const activity = await ctx.db.activity.findMany({ where: { ...where, test: 0 }, orderBy: { id: "asc" } });
  expect(activity.map(({ action }) => action.split(".")[1])).toEqual(["started", "done", "bisecting", "done"]);
});

test("with commands off, says where to turn them on, and still takes a cause", async () => {
  const { ctx } = await connect(null);
  const viewer = await winnow.member(ctx, "viewer");
  await expect(startDiagnoses(ctx, [0])).rejects.toThrow("Settings → Commands");
  await expect(pickCause(viewer, 0, { cause: "other" })).rejects.toThrow("You are a viewer");
  await expect(pickCause(ctx, 0, { cause: "gremlins" })).rejects.toThrow("Choose a cause.");
  await pickCause(ctx, 0, { cause: "other" });
  await pickCause(ctx, 0, { cause: "external", note: "The sandbox" });
  expect((await latestCauses(ctx)).get(0)).toMatchObject({ cause: "external", pickedBy: "Olga Owner" });
  expect(await getTestDiagnoses(ctx, 0)).toMatchObject({ picked: { note: "The sandbox" } });
});

test("starts several tests or none, and fails cleanly when one is missing or never runs", async () => {
  const { ctx, run } = await connect({ testCommand: "true" });
  await expect(startDiagnoses(ctx, [0, 9])).rejects.toThrow("not found");
  const listed = async (params = {}) => (await listDiagnoses(ctx, readTableQuery(params))).rows;
  expect(await listed()).toEqual([]);
  expect(await startDiagnoses(ctx, [0, 1, "1"])).toEqual([0, 1]);
  const [first, second] = await listTestDiagnoses(ctx, ["0", "1"]);
  expect(await run(first.latest.id)).toMatchObject({
    status: "failed",
    error: expect.stringContaining("No attempt gave a result"),
    tallies: { alone: { passed: 0, undecided: 2 } },
  });
  expect(await run(second.latest.id, 1)).toMatchObject({ flakedIn: null, error: expect.stringContaining("No file") });
  expect(await listed({ status: "failed", sort: "status" })).toMatchObject([{ test: { id: 1 } }, { test: { id: 0 } }]);
  for (const params of [{ status: "done" }, { cause: "other" }, { q: "no-such-test" }])
    expect(await listed(params)).toEqual([]);
});

test("waits for an admin's approval of each run on a fork's commit", async () => {
  const { ctx, code, commit, start, run } = await connect({ setUp: "echo No way; exit 1" }, (code) => {
    code.git("commit", "--allow-empty", "-m", "From a fork");
    code.git("push", "origin", "HEAD:refs/pull/1/head");
    return code.git("rev-parse", "HEAD");
  });
  const id = await start();
  expect(await run(id)).toMatchObject({ status: "needs_approval", commit, attempts: [] });
  await expect(approveDiagnosis(await winnow.member(ctx, "reviewer"), id)).rejects.toThrow("admin role");
  await approveDiagnosis(ctx, id);
  expect(await run(id)).toMatchObject({ error: expect.stringContaining("set-up"), attempts: [{ phase: "set_up" }] });

  const next = await start();
  expect((await run(next)).status).toBe("needs_approval");
  await diagnoseOnDefaultBranch(ctx, next);
  expect(await run(next)).toMatchObject({ commit: code.head(), flakedIn: null, attempts: [{ phase: "set_up" }] });
});

test("is put back by a shutdown, taken over from a dead worker, and stopped by cancelling", async () => {
  const told = join(winnow.folder, "pid");
  const { ctx, latest, start, run } = await connect({
    setUp: `echo $$ > ${told}.part; mv ${told}.part ${told}; exec sleep 600`,
  });
  const id = await start();
  const interrupt = async (runtime, how) => {
    const running = runDiagnosis(runtime, id);
    await expect.poll(() => existsSync(told), { timeout: 60_000 }).toBe(true);
    expect(await latest()).toMatchObject({ status: "running", progress: "Setting up" });
    await how();
    await running;
    expect(() => process.kill(Number(readFileSync(told, "utf8")), 0)).toThrow("ESRCH");
    rmSync(told);
    return (await latest()).status;
  };
  const shutdown = new AbortController();
  expect(await interrupt({ ...winnow.runtime, closing: shutdown.signal }, () => shutdown.abort())).toBe("queued");

  const leaveRunning = (id, interruptions) =>
    ctx.db.diagnosis.update({
      where: { id },
      data: { status: "running", interruptions, leaseUntil: new Date(+ctx.now() + 1) },
    });
  await leaveRunning(id, 0);
  expect((await run(id)).status).toBe("running");
  winnow.advanceClock(1);
  expect(await interrupt(winnow.runtime, () => cancelDiagnosis(ctx, id))).toBe("cancelled");

  const next = await start();
  await leaveRunning(next, 2);
  winnow.advanceClock(1);
  expect(await run(next)).toMatchObject({ status: "failed", error: expect.stringContaining("three times") });
});
