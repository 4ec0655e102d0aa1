import { existsSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { validatorFor } from "@/lib/formats/schema";
import packetSchema from "@/schemas/agent-packet.schema.json";
import { DispatchShop, taskOf } from "@/testing/dispatch-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { getLocalPullRequest } from "../local-forge/threads";
import { forecastDispatch } from "./forecast";
import { archiveGotcha, listGotchas, restoreGotcha } from "./gotchas";
import { startDispatch } from "./start";
import { cancelDispatch, continueDispatch } from "./steer";
import { readDispatchLog, readTrace } from "./trace";
import { runDispatch } from "./worker";

const winnow = await installationForFile();
const misfitsOf = validatorFor(packetSchema);
const statusesOf = ({ tasks }) => tasks.map(({ id, status }) => `${id} ${status}`);
const idsOf = (packets) => packets.map(({ task }) => task.id);
const inRemote = ({ code }, ...args) => code.git("-C", code.location, ...args);
const subjectsOf = (shop, { branch }) =>
  inRemote(shop, "log", "--reverse", "--format=%s", `main..${branch}`).split("\n");
const bodyOf = async (shop, view) => (await getLocalPullRequest(shop.ctx, String(view.pullRequest.number))).body;
const scoring = (score) => ({ score_override: { score, reason: "It is known." } });

test("a plan goes past its budget, a repair and a pause to a pull request, and the repair's lesson is passed on", async () => {
  const shop = await DispatchShop.open(winnow, { run_budget_dispatches: 2 });
  await shop.approvePlan([
    taskOf("a", { isTested: true, notes: "Mind the value." }),
    taskOf("b", { depends_on: ["a"], ...scoring(95) }),
    taskOf("c", { depends_on: ["b"], declared_files: ["{a,c}.js"] }),
  ]);
  await expect(startDispatch(shop.ctx, shop.number)).rejects.toThrow("No agent command has the edit role");
  await shop.addAgent("band-1", 'build(id === "a" ? 2 : 1);');
  await shop.addAgent("band-8", 'build(); fs.chmodSync("b.js", 0o755);');
  await shop.addAgent("mender", 'build(); report.lesson = "The value is one.";', ["fix"]);
  expect(await forecastDispatch(shop.ctx, shop.number)).toMatchObject({
    dispatches: 3,
    atMost: 5,
    pauses: 1,
    obstacles: [],
  });
  await expect(startDispatch(await winnow.member(shop.ctx, "viewer"), shop.number)).rejects.toThrow("reviewer role");

  expect((await shop.start()).asking.question).toEqual({ kind: "budget", forecast: 3, budget: 2 });
  expect(shop.packetsOf("band-1")).toEqual([]);
  await expect(startDispatch(shop.ctx, shop.number)).rejects.toThrow("already been dispatched");
  await expect(shop.answer("resume")).rejects.toThrow("Choose exceed");
  const paused = await shop.answer("exceed");
  expect([paused.asking.text, statusesOf(paused)]).toEqual([
    "Paused after wave 2 of 3.",
    ["a done", "b done", "c waiting"],
  ]);
  await expect(continueDispatch(shop.ctx, shop.number, { question: 1, choice: "resume" })).rejects.toThrow(
    "no longer open",
  );

  shop.code.commit({ "NOTES.md": "Mine.\n" }, { branch: paused.branch, message: "A person's commit" });
  const done = await shop.answer("resume");
  expect(done).toMatchObject({ status: "finished", dispatched: 4, head: shop.code.head(done.branch) });
  expect(subjectsOf(shop, done)).toEqual(["a: Build a", "b: Build b", "A person's commit", "c: Build c"]);
  expect(inRemote(shop, "ls-tree", done.branch, "b.js")).toMatch(/^100755/);
  expect(await bodyOf(shop, done)).toMatch(/\| a: Build a \| \d+ \| band-1 \| red, then green \| 2 \|/);

  const [[first, last], [repair], [unrelated]] = ["band-1", "mender", "band-8"].map((name) => shop.packetsOf(name));
  expect([first, repair].flatMap(misfitsOf)).toEqual([]);
  expect(first).toMatchObject({ task: { notes: "Mind the value." }, repair: null, gotchas: [] });
  expect(repair.repair).toMatchObject({ attempt: 1, failure: expect.stringMatching(/a\.test\.js fails.*is one/s) });
  expect([unrelated.gotchas, last.gotchas]).toEqual([
    [],
    [{ paths: ["a.js", "a.test.js"], lesson: "The value is one." }],
  ]);

  const trace = await readTrace(shop.ctx, shop.number);
  const phases = trace.filter(({ kind, unit }) => kind === "phase" && unit === "a");
  expect(phases.map(({ detail }) => detail.type)).toEqual([
    "worked",
    "red",
    "missed",
    "worked",
    "red",
    "green",
    "committed",
  ]);
  expect(trace[0].detail).toContainEqual({ key: "run_budget_dispatches", value: 2, layer: "workspace" });
  expect([trace[1].detail.scores.b.score, trace.filter(({ kind }) => kind === "gate").length]).toEqual([95, 7]);
  expect((await readDispatchLog(shop.ctx, shop.number, phases[2].logId)).exitCode).toBe(1);
  await expect(readDispatchLog(shop.ctx, shop.number + 1, phases[2].logId)).rejects.toThrow("not found");

  const [{ id, uses }] = await listGotchas(shop.ctx);
  await archiveGotcha(shop.ctx, id);
  expect([uses, (await listGotchas(shop.ctx))[0].archivedAt]).toEqual([1, expect.any(Date)]);
  await restoreGotcha(shop.ctx, id);
  expect((await listGotchas(shop.ctx))[0].archivedAt).toBe(null);
});

test("each way that a task can go wrong is put to a person, and only what they allow reaches the branch", async () => {
  const shop = await DispatchShop.open(winnow, { tdd_loop_max: 2, batch_pause_every: 20, max_wave_tasks: 10 });
  await shop.addAgent(
    "bot",
    `if (id === "crash") throw new Error("No credit.");
     build(id === "red" ? 2 : 1);
     if (id === "hollow" && !packet.repair) write("hollow.test.js", 'require("node:test")("passes", () => {});');
     if (id === "hollow" && packet.repair?.cause.includes("passes"))
       write("hollow.test.js", 'const test = require("node:test"); require("./hollow.js"); test("loads", () => {});');
     if (id === "stray" || id === "kept") write("lib/" + id + "-extra.js", "");
     if (id === "link") fs.symlinkSync("link.js", "other.js");`,
  );
  await shop.approvePlan([
    ...["hollow", "red"].map((id) => taskOf(id, { isTested: true })),
    ...["stray", "kept", "crash", "link"].map((id) => taskOf(id)),
    taskOf("child", { depends_on: ["red"] }),
    taskOf("grandchild", { depends_on: ["child", "kept"] }),
  ]);
  const failure = (unit, cause) => ({ question: { kind: "failed", unit, setback: { cause } } });
  expect((await shop.start()).asking).toMatchObject(failure("hollow", "passed_before"));
  const red = await shop.answer("retry");
  expect(shop.packetsOf("bot")[2].repair.failure).toMatch("No test in hollow.test.js checks a result");
  expect([red.asking, red.tasks[1].tries]).toMatchObject([failure("red", "still_red"), 2]);
  expect((await shop.answer("skip")).asking.details).toEqual(["lib/stray-extra.js"]);
  await shop.answer("discard");
  expect((await shop.answer("keep")).asking).toMatchObject(failure("crash", "agent"));
  expect((await shop.answer("skip")).asking.details).toEqual(["other.js is not a plain file."]);

  const done = await shop.answer("skip");
  expect(statusesOf(done).join(", ")).toBe(
    "hollow done, red skipped, stray done, kept done, crash skipped, link skipped, child held, grandchild held",
  );
  expect(inRemote(shop, "diff", "--name-only", `main..${done.branch}`).split("\n")).toEqual([
    ...["hollow.js", "hollow.test.js", "kept.js", "lib/kept-extra.js", "stray.js"],
  ]);
  expect(await bodyOf(shop, done)).toMatch(
    /did not declare lib\/kept-extra.js.*grandchild was held, because red was skipped/s,
  );
  expect(await listGotchas(shop.ctx)).toEqual([]);
});

test("a security review is offered from 70, its quotations are checked, and a repair is reviewed again", async () => {
  const configured = (value) => ({ "winnow.config.yaml": `security_review: ${value}` });
  // The code repository's own file counts, though the specs repository's is the workspace's.
  const shop = await DispatchShop.open(winnow, {}, configured("ask"), winnow.repository(configured("off")));
  await shop.addAgent("bot", `build(packet.repair ? 1 : 'eval("1")');`);
  await shop.approvePlan([taskOf("low", scoring(69)), taskOf("high", scoring(70))]);
  shop.code.commit({ "low.js": "", "other.js": "" });
  await shop.scan();
  const { notes } = await forecastDispatch(shop.ctx, shop.number);
  expect(notes).toContain("Files of low have changed on main since the gates ran.");
  expect((await shop.start()).asking.question).toEqual({ kind: "security", unit: "high", score: 70 });
  expect((await shop.answer("review")).asking.text).toMatch("needs an agent command with the review role");
  await shop.addAgent(
    "guard",
    `const finding = (text) => ({ severity: "blocking", text: "It runs text.", quote: { file: "high.js", line: 1, text } });
     report.findings = fs.readFileSync("high.js", "utf8").includes("eval") ? [finding("eval("), finding("exec(")] : [];
     write("high.js", "exec(");`,
    ["review"],
  );
  expect((await shop.answer("resume")).asking.details).toEqual([
    "high.js:1: It runs text.",
    "Unverified: It runs text.",
  ]);
  const done = await shop.answer("retry");
  expect([done.status, shop.code.read("high.js", done.branch)]).toEqual(["finished", "exports.value = 1;\n"]);
  expect(shop.packetsOf("guard").map((packet) => [packet.touched, misfitsOf(packet)])).toEqual([
    [["high.js"], []],
    [["high.js"], []],
  ]);
});

test("no finished task is done again after a shutdown, a killed worker, a lost branch or a cancellation", async () => {
  const shop = await DispatchShop.open(winnow);
  const [reached, open] = [(id) => shop.fileNamed(`reached-${id}`), (id) => shop.fileNamed(`open-${id}`)];
  await shop.addAgent(
    "bot",
    `build();
     if (id !== "a" && !fs.existsSync(${JSON.stringify(open(""))} + id)) {
       write(${JSON.stringify(reached(""))} + id, "");
       setTimeout(() => {}, 60_000);
     }`,
  );
  await shop.approvePlan(["a", "b", "c"].map((id) => taskOf(id)));
  await startDispatch(shop.ctx, shop.number);
  const proposalId = await shop.proposalId();
  const waitFor = (id) => expect.poll(() => existsSync(reached(id)), { timeout: 60_000 }).toBe(true);
  const closing = new AbortController();
  const cutShort = runDispatch({ ...winnow.runtime, closing: closing.signal }, proposalId);
  await waitFor("b");
  closing.abort();
  await cutShort;

  // As a worker leaves it when it is killed between a task's push and its checkpoint.
  const { dispatch } = winnow.runtime.db;
  const { state } = await dispatch.findUnique({ where: { proposalId } });
  const { base, branch, head } = await shop.view();
  Object.assign(state.progress.units[0], { status: "active", phase: "commit", commit: null });
  state.progress.units[1].status = "waiting";
  state.draft.files = [{ path: "a.js", content: btoa("exports.value = 1;\n"), isExecutable: false }];
  const leaseUntil = new Date(winnow.runtime.now().getTime() + 30_000);
  await dispatch.update({
    where: { proposalId },
    data: { state: { ...state, head: base }, status: "running", leaseUntil },
  });
  expect((await shop.run()).head).toBe(base);
  winnow.advanceClock(31_000);
  writeFileSync(open("b"), "");
  const resumed = shop.run();
  await waitFor("c");
  await cancelDispatch(shop.ctx, shop.number);
  const cancelled = await resumed;
  expect([cancelled.status, cancelled.tasks[0].commit]).toEqual(["cancelled", head]);
  await expect(cancelDispatch(shop.ctx, shop.number)).rejects.toThrow("already ended");

  inRemote(shop, "branch", "-D", branch);
  writeFileSync(open("c"), "");
  expect((await forecastDispatch(shop.ctx, shop.number)).dispatches).toBe(1);
  expect(subjectsOf(shop, await shop.start())).toEqual(["a: Build a", "b: Build b", "c: Build c"]);
  expect(idsOf(shop.packetsOf("bot"))).toEqual(["a", "b", "b", "c", "c"]);
});
