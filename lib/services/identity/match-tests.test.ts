import { expect, test } from "vitest";
import { currentId } from "@/lib/engines/health/history";
import { installationForFile } from "@/testing/installation-for-file";
import { addRun, resultOf } from "@/testing/results";
import { CART, CART_TESTS, openShop, planFile } from "@/testing/shop";
import { knownTests, resultsVersion } from "../results/catalogue";
import { getResultTest } from "../results/view-test";
import { requestScan } from "../scan/request-scan";
import { runScan } from "../scan/run-scan";
import { readTableQuery } from "../table";
import { startWorkers } from "../workers";
import { readLapses } from "./lapses";
import { getMatchRate, listUnmatchedTests } from "./match-rate";
import { matchTests } from "./match-tests";

const winnow = await installationForFile();

const FILE = "shop.test.js";
const it = (title, body = title, marker = "it") =>
  `${marker}("${title}", () => { expect(run("${body}")).toBe(true); });\n`;

async function open(files) {
  const code = winnow.repository(files);
  const ctx = await winnow.connect({ code });
  async function push(changes, message) {
    if (changes) code.commit(changes, { message });
    await runScan(winnow.runtime, await requestScan(ctx, "push"));
    await matchTests(ctx);
  }
  /** Each name is a title, or a title with more of the name. */
  async function run(...names) {
    winnow.advanceClock(1000);
    await addRun(
      ctx,
      names.map((name) => [name].flat()).map(([title, more]) => resultOf(title, "passed", more)),
    );
    await matchTests(ctx);
  }
  /** By id: where each name is in the code, or the id that it goes on as. */
  async function standing() {
    const tests = await knownTests(ctx);
    return tests.map(({ id, place, continuesAs }) =>
      continuesAs === null ? place && `${place.file}:${place.line} ${place.title}` : currentId(tests, id),
    );
  }
  await push();
  return { ctx, code, push, run, standing };
}

test("places follow the code, with who skipped and removed what, and only changes are written", async () => {
  const { ctx, code, push, run, standing } = await open({ [FILE]: it("adds") + it("sums") + it("idle") + it("pays") });
  await run("adds", "sums", "stranger");
  expect(await standing()).toEqual([`${FILE}:1 adds`, `${FILE}:2 sums`, null]);

  const version = await resultsVersion(ctx);
  await push({ "README.md": "Hello", "broken.test.js": "\nit((" });
  expect(await resultsVersion(ctx)).toBe(version);
  expect(await getMatchRate(ctx, {})).toMatchObject({
    ...{ matched: 2, unmatched: 1, withoutResult: 2, isBehind: false },
    problems: [{ file: "broken.test.js", line: 2 }],
  });
  expect((await listUnmatchedTests(ctx, readTableQuery({}))).rows).toMatchObject([
    { title: "stranger", health: "unmatched" },
  ]);

  const commit = code.commit({ [FILE]: it("sums") + it("idle") }, { message: "Drop adding" });
  const skipped = `${it("idle")}// Too slow\n${it("sums", "sums", "it.skip")}`;
  await push({ [FILE]: skipped }, "Rest sums");
  expect(await standing()).toEqual([null, `${FILE}:3 sums`, null]);
  const lapses = await readLapses(ctx);
  expect(Object.fromEntries(lapses)).toMatchObject({
    0: {
      kind: "removed",
      place: { file: FILE, line: 1 },
      change: { commit, author: "Pat Person", subject: "Drop adding" },
    },
    1: { kind: "skipped", marker: "it.skip", reason: "Too slow", change: { subject: "Rest sums" } },
  });

  await push({ [FILE]: `${skipped}it((` });
  expect([await standing(), await readLapses(ctx)]).toEqual([[null, `${FILE}:3 sums`, null], lapses]);
  await push({ [FILE]: it("adds") + it("sums") });
  expect([await standing(), await readLapses(ctx)]).toEqual([[`${FILE}:1 adds`, `${FILE}:2 sums`, null], new Map()]);
});

test("each variant keeps its history over a rename, and over its revert", async () => {
  const { ctx, push, run, standing } = await open({ [FILE]: it("old", "body") });
  const inBrowsers = (title) => ["firefox", "webkit"].map((variant) => [title, { variant }]);
  await run(...inBrowsers("old"));
  await push({ [FILE]: it("new", "body") });
  expect(await standing()).toEqual([`${FILE}:1 new`, `${FILE}:1 new`]);

  await run(...inBrowsers("new").reverse());
  expect(await standing()).toEqual([3, 2, `${FILE}:1 new`, `${FILE}:1 new`]);
  expect(await getResultTest(ctx, 0, {})).toMatchObject({
    ...{ id: 3, runs: 2 },
    decisions: [{ actorName: "Winnow", summary: "The history of “old [firefox]” goes on as “new [firefox]”" }],
  });

  await push({ [FILE]: it("old", "body") });
  expect(await standing()).toEqual([`${FILE}:1 old`, `${FILE}:1 old`, 1, 0]);
  await push({ [FILE]: it("new", "body") });
  await push({ [FILE]: it("new", "body") + it("old", "something else") });
  expect(await standing()).toEqual([`${FILE}:2 old`, `${FILE}:2 old`, `${FILE}:1 new`, `${FILE}:1 new`]);
});

test("old results that come late follow a move, a merge and a retitling, but not a rewrite", async () => {
  const text = it("adds") + it("sums") + it("pays") + it("ships");
  const { code, push, run, standing } = await open({ [FILE]: text });
  code.commit({ [FILE]: null, "moved.test.js": text.replace("run(", "start(") }, { branch: "move" });
  code.git("checkout", "main");
  code.git("merge", "--no-ff", "move");
  code.git("push", "origin", "main");
  for (let count = 0; count < 10; count++) code.git("commit", "--allow-empty", "-m", "Wait");
  code.git("push", "origin", "main");
  await push({ "moved.test.js": it("adds") + it("refunds") + it("ships"), "sums.test.js": it("totals", "sums") });
  await run(
    ["adds", { file: "moved.test.js" }],
    ["totals", { file: "sums.test.js" }],
    ["refunds", { file: "moved.test.js" }],
  );
  await run("adds", "sums", "pays");
  expect(await standing()).toEqual([
    "moved.test.js:1 adds",
    "sums.test.js:1 totals",
    "moved.test.js:2 refunds",
    0,
    1,
    null,
  ]);
});

test("two spellings are one test, unless they met in a run", async () => {
  const { run, standing } = await open({ [FILE]: it("adds") + it("sums") });
  await run("adds", "sums", ["sums", { file: "" }]);
  await run(["adds", { file: `/ci/${FILE}` }]);
  expect(await standing()).toEqual([3, `${FILE}:2 sums`, `${FILE}:2 sums`, `${FILE}:1 adds`]);
});

test("a Go subtest that is deleted is gone, and is never taken for its parent", async () => {
  const file = (subtests) => `package a\nfunc TestA(t *testing.T) {\n${subtests}\n}\n`;
  const { push, run, standing } = await open({
    "api/go.mod": "module example.com/shop\n",
    "api/a/a_test.go": file('t.Run("x", f)\nhelp(t)'),
  });
  const under = (suite) => ({ file: "", suite });
  await run(...["x", "helped"].map((title) => [title, under(["example.com/shop/a", "TestA"])]), [
    "TestA",
    under(["example.com/other/a"]),
  ]);
  await push({ "api/a/a_test.go": file("help(t)") });
  await push({ "README.md": "" });
  await run("stranger");
  expect(await standing()).toEqual([null, "api/a/a_test.go:2 helped", null, null]);
});

test("a plan's test keeps its history when a pass renames it", async () => {
  const specs = planFile(CART, [CART_TESTS[0], CART_TESTS[2]], "rename-request: cart-add -> cart-adds");
  const team = await openShop(winnow, { specs });
  const run = (title) =>
    addRun(team.ctx, [resultOf(title, "passed", { file: "", suite: [CART] })], { source: "events" });
  await run("cart-add");
  await team.scan();
  await team.draft();
  await team.deliver();
  await team.merge();
  await run("cart-adds");
  await team.scan();
  expect(await getResultTest(team.ctx, 0, {})).toMatchObject({ title: "cart-adds", runs: 2 });
});

test("the workers match new results with no one asking", async () => {
  const { ctx, standing } = await open({ [FILE]: it("adds") });
  const stop = await startWorkers(winnow.runtime, 3600);
  await addRun(ctx, [resultOf("adds", "passed")]);
  await expect.poll(standing, { timeout: 60_000, interval: 200 }).toEqual([`${FILE}:1 adds`]);
  stop();
});
