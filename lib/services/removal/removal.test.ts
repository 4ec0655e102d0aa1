import { expect, test } from "vitest";
import { planPath } from "@/lib/formats/paths";
import { openCodeShop, SHOP_TESTS, testFile } from "@/testing/code-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { addRun, addRuns, resultOf } from "@/testing/results";
import {
  CART,
  CART_LOG,
  CART_TESTS,
  OPEN_REGRESSION,
  openShop,
  planFile,
  regressionFiled,
  SEARCH,
} from "@/testing/shop";
import { systemContext } from "../context";
import { setAsideDelivery } from "../delivery/set-aside";
import { decline } from "../proposals/decline";
import { getResultTest } from "../results/view-test";
import { draftRemoval } from "./draft-removal";

const winnow = await installationForFile();
const reason = "No longer needed.";
const refusalsOf = ({ items }) =>
  Object.fromEntries(items.map(({ subject, refusals }) => [subject, refusals[0]?.code]));
const mergedTestsOf = ({ ctx }) =>
  ctx.db.mergedTest.findMany({ where: { workspaceId: ctx.workspace.id }, orderBy: { id: "asc" } });

test("a test in code goes from draft to event, and the record is of what really merged", async () => {
  const hostile = "fixes #1 for @all";
  const strips = { keeper: ".F.", twin: ".F.", [hostile]: ".F.", bystander: "..." };
  const { team, code } = await openCodeShop(winnow, strips, { CODEOWNERS: "*.js @shop/qa\n" });
  await team.draftRemoval({ tests: [1, 2], keep: 0, reason: "Closes #7\n## Forged" });
  expect(await team.item("twin")).toMatchObject({
    label: "Redundant",
    owners: ["@shop/qa"],
    diffs: [{ path: SHOP_TESTS, added: 0, removed: 1 }],
    evidence: {
      code: { line: 4, source: 'test("twin", () => check("twin"));' },
      variants: [{ runs: 3, failures: 1 }],
      failureGroups: [{ runs: [2] }],
      kept: { test: { title: "keeper" }, together: { both: 1, onlyRemoved: 0, onlyKept: 0 } },
    },
  });
  await expect(team.decide("twin", { amendment: {} })).rejects.toThrow("takes only a note");

  const { branch, backtest, deliveries } = await team.deliver();
  expect(backtest).toMatchObject({ removed: 2, misses: [] });
  expect(code.read(SHOP_TESTS, branch)).toBe(testFile(["keeper", "bystander"]));
  const { body } = await team.pullRequest();
  expect(body).toContain("- Kept: shop.test.js › keeper");
  expect(body).not.toMatch(/#\d|@\w|^## Forged/m);

  code.commit({ [SHOP_TESTS]: testFile(["keeper", hostile]) }, { branch });
  const { event_type, payload, departures } = await team.land("squash");
  expect([event_type, payload.affected_tests]).toEqual([
    "removal_merged",
    ["shop.test.js › twin", "shop.test.js › bystander"],
  ]);
  expect(departures).toContain("shop.test.js › bystander was removed, which was not approved.");
  const shared = { how: "retired", mergeCommit: code.head(), approvedBy: ["Olga Owner"], url: deliveries[0].url };
  expect(await mergedTestsOf(team)).toMatchObject([
    { ...shared, title: "twin", resultIds: [1], survivor: { title: "keeper" }, reason: "Closes #7\n## Forged" },
    { ...shared, title: "bystander", resultIds: [3], reason: "Removed in the pull request, with no reason given" },
  ]);
  expect((await getResultTest(team.ctx, 1, {})).decisions[0].summary).toBe("Retired twin in pull request #1");
});

test("what a test alone has caught protects it, alone or with others; flakes and a broken test's failures do not", async () => {
  const quiet = Object.fromEntries(Array.from("stuvwxyz", (title) => [title, "...."]));
  const strips = { alone: "F...", "pair a": ".F..", "pair b": ".F..", flaky: "..r.", broken: "FFFF", ...quiet };
  const { team } = await openCodeShop(winnow, strips);
  const review = await team.draftRemoval({ tests: [0, 1, 2, 3, 4], reason });
  expect(refusalsOf(review)).toEqual({ alone: "only_catch", "pair b": "only_catch" });
  await expect(team.decide("alone", { decision: "accepted" })).rejects.toThrow("caught the failure of run #1");

  await team.decide("pair a", { decision: "rejected" });
  await team.deliver();
  expect((await team.pullRequest()).body).toMatch(/## Refused.*› alone/s);
  // Its partner is on its way out, in another proposal.
  const second = await team.draftRemoval({ tests: [1, 5], reason });
  expect(refusalsOf(second)).toEqual({ "pair a": "only_catch" });
  expect((await team.item("pair a")).evidence.rejectedBy).toBe("Olga Owner");
});

test("whatever is unsure is refused, and lifted when the code is mended", async () => {
  const each = 'test.each([1, 2])("adds %i", (n) => check(n));\ntest("stays", () => {});\n';
  const files = {
    "bad.test.js": "test('bad', () => {",
    "loop.test.js": 'for (const n of [1]) test("looped", () => check(n));\ntest("other", () => {});\n',
    "same.test.js": testFile(["same", "same"]),
    "each.test.js": each,
  };
  const { team, code } = await openCodeShop(winnow, { first: "." }, files);
  const names = { bad: "bad", looped: "loop", same: "same", absent: "same", "adds 1": "each", "adds 2": "each" };
  await addRun(
    team.ctx,
    Object.entries(names).map(([title, file]) => resultOf(title, "passed", { file: `${file}.test.js` })),
  );
  expect(refusalsOf(await team.draftRemoval({ tests: [1, 2, 3, 4, 5], reason }))).toEqual({
    bad: "unreadable_file",
    looped: "unsafe_edit",
    same: "unsafe_edit",
    absent: "not_matched",
  });
  const table = await team.item("adds %i");
  expect(table).toMatchObject({ evidence: { resultIds: [5, 6] }, diffs: [{ removed: 1 }] });

  await team.decide("adds %i", { decision: "accepted" });
  code.commit({ "bad.test.js": testFile(["bad", "good"]), "each.test.js": `// Sums\n\n${each}` });
  await team.scan();
  expect(await team.item("bad")).toMatchObject({ state: "undecided" });
  expect(await team.item("adds %i")).toMatchObject({ state: "accepted", fingerprint: table.fingerprint });
  code.commit({ "each.test.js": each.replace("[1, 2]", "[1, 2, 3]") });
  await team.scan();
  expect(await team.item("adds %i")).toMatchObject({ state: "undecided", needsNewLook: true });
});

test("an open pull request is objected to once its test catches something, or the kept test stops protecting", async () => {
  const { team, code } = await openCodeShop(winnow, { keeper: ".", twin: ".", other: "." });
  await team.draftRemoval({ tests: [1], keep: 0, reason });
  await team.deliver();
  const statusNow = async () => (await team.watch()) && (await team.pullRequest()).status;
  expect(await statusNow()).toMatchObject({ state: "success" });

  code.commit({ [SHOP_TESTS]: code.read(SHOP_TESTS).replace('test("keeper"', 'test.skip("keeper"') });
  expect((await statusNow()).description).toContain("keeper, is skipped");
  await addRuns(team.ctx, { keeper: ".", twin: "F", other: "." });
  expect((await statusNow()).description).toContain("caught the failure of run #2");
  expect(refusalsOf(await team.draftRemoval({ tests: [2], keep: 1, reason }))).toEqual({ other: "kept_test" });
});

test("drafting twice makes one proposal, and bad input makes none", async () => {
  const { team } = await openCodeShop(winnow, { a: ".", b: "." });
  const system = systemContext(winnow.runtime, team.ctx.workspace);
  const input = { tests: [0], reason, onceKey: "overdue" };
  const numbers = await Promise.all([draftRemoval(system, input), draftRemoval(team.ctx, { tests: [0], reason })]);
  expect(numbers.map(({ number }) => number)).toEqual([1, 1]);
  await decline(team.ctx, 1, { reason: "" });
  expect((await draftRemoval(system, input)).number).toBe(1);

  await expect(draftRemoval(team.ctx, { tests: [9], reason })).rejects.toThrow("was not found");
  await expect(draftRemoval(team.ctx, { tests: [0], keep: 0, reason })).rejects.toThrow("cannot also be removed");
  await expect(draftRemoval(team.ctx, { tests: [0], reason: " " })).rejects.toThrow("Say why");
  await expect(draftRemoval(await winnow.member(team.ctx, "viewer"), input)).rejects.toThrow("reviewer role");
  expect((await draftRemoval(team.ctx, { tests: [0], reason })).number).toBe(2);
});

test("a plan's test has curation's edits and refusals", async () => {
  const team = await openShop(winnow, { orchestration: { [CART_LOG]: regressionFiled("cart-add") } });
  const names = [
    [CART, "cart-add"],
    [CART, "cart-total"],
    [SEARCH, "search-basic"],
    [SEARCH, "search-twin"],
  ];
  const results = names.map(([feature, id]) => resultOf(id, "passed", { file: planPath(feature), suite: [feature] }));
  await addRun(team.ctx, results, { source: "events" });
  const review = await team.draftRemoval({ tests: [3, 2, 1, 0], reason });
  expect(refusalsOf(review)).toEqual({ "cart-add": "open_regression", "search-twin": "last_test" });

  const { branch } = await team.deliver();
  expect(team.specs.read(planPath(CART), branch)).toBe(planFile(CART, CART_TESTS.slice(0, 2))[planPath(CART)]);
  team.orchestration.append(CART_LOG, regressionFiled("cart-total"));
  await team.watch();
  expect((await team.pullRequest()).status).toMatchObject({ state: "failure" });
  team.orchestration.commit({ [CART_LOG]: regressionFiled("cart-add") });
  const logged = team.orchestration.head();
  expect((await team.land()).payload).toMatchObject({
    affected_tests: [`${CART}/cart-total`, `${SEARCH}/search-basic`],
    refused: [{ test: `${CART}/cart-add`, reason: OPEN_REGRESSION }, { test: `${SEARCH}/search-twin` }],
  });
  expect(team.orchestration.head()).toBe(logged);
});

test("a curation pass records its tests too, even when it is finished with no event", async () => {
  const team = await openShop(winnow);
  await team.draft();
  const { branch } = await team.deliver();
  team.specs.commit({ "notes.txt": "No plan\n" }, { branch });
  await setAsideDelivery(team.ctx, (await team.merge()).deliveryId);
  expect(await mergedTestsOf(team)).toMatchObject([
    { origin: "plan", suite: [CART], title: "cart-coupon", how: "retired", reason: expect.stringContaining("AC-2") },
    { title: "search-twin", how: "merged", survivor: { suite: [SEARCH], title: "search-basic" } },
  ]);
});
