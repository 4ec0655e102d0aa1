import { expect, test } from "vitest";
import { writeHandoff } from "@/lib/formats/handoff";
import { CART, CART_TESTS, cartProject, cartSuite, HarnessShop, linesOf, testOf } from "@/testing/harness-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { retryOperation } from "../../delivery/run-operation";
import { decline } from "../../proposals/decline";
import { getPatch } from "../../proposals/patch";
import { getHandoff } from "../handoff/view";

const winnow = await installationForFile();
const SUMS = { "sums the prices": "assert.equal(total([2, 3]), 5);" };
const TWICE = { ...SUMS, "adds up @team #1": SUMS["sums the prices"] };
const UNCHECKED = { ...SUMS, "totals refunds": "total([5, -7]);" };
const NEVER_NEGATIVE = testOf("totals refunds", "assert.equal(total([5, -7]), 0);");

async function planFor(bodies, input = {}) {
  const shop = await HarnessShop.open(winnow, cartProject(bodies));
  await shop.plan(input);
  return shop;
}

test("CHANGED_PASS: the validated bytes reach a pull request whose body is the handoff, and the merge is an event", async () => {
  const shop = await planFor(TWICE, { goal: "Closes #7 <!-- x -->" });
  const view = await shop.apply();
  expect(view.status).toBe("CHANGED_PASS");
  expect(linesOf(view, "Validation")).toEqual([
    expect.stringMatching(/^On the base \| Passed \| npm test -- .\/cart.test.js \| 2 tests/),
    expect.stringMatching(/^With the change \| Passed \| npm test -- .\/cart.test.js \| 1 test /),
  ]);
  expect(view.handoff.facts).toContainEqual(["Tests", "2 before, 1 after"]);
  const { branch } = await shop.review();
  expect(shop.code.read(CART_TESTS, branch)).toBe(cartSuite(SUMS));

  const change = shop.code.git("-C", shop.code.location, "diff", "main", branch);
  expect(String(await getPatch(shop.ctx, shop.number)).trimEnd()).toBe(change);

  const { body } = await shop.pullRequest();
  expect(body).toContain(writeHandoff(view.handoff));
  expect(body.slice(body.indexOf("\n"))).not.toMatch(/@team|#[17]|[^\\]<!--/);
  for (const limit of [1500, 700, 200]) {
    const short = writeHandoff(view.handoff, limit);
    expect(short.length).toBeLessThanOrEqual(limit);
    expect(short).toMatch(/`CHANGED_PASS`.*\/handoff>/s);
  }
  expect(await shop.land()).toMatchObject({
    ...{ event_type: "harness_merged", departures: [] },
    payload: { affected_tests: [`${CART_TESTS} › adds up @team #1`] },
  });
});

test("COMPLETE_NO_SAFE_CHANGE: a declined plan, an empty one that passes, and one whose only item breaks the suite", async () => {
  const shop = await planFor(SUMS);
  await decline(shop.ctx, shop.number, { reason: "Not now" });
  expect(await shop.run()).toMatchObject({ status: "COMPLETE_NO_SAFE_CHANGE" });

  await shop.plan();
  const empty = await shop.apply();
  expect([empty.status, linesOf(empty, "Validation").length]).toEqual(["COMPLETE_NO_SAFE_CHANGE", 1]);

  const warm = { warms: "globalThis.warm = total([1]);", "is warm": "assert.equal(globalThis.warm, total([1]));" };
  shop.code.commit({ [CART_TESTS]: cartSuite({ ...SUMS, ...warm }) });
  await shop.plan();
  await shop.amend("warms", { action: "delete" });
  const view = await shop.apply();
  expect(view.status).toBe("COMPLETE_NO_SAFE_CHANGE");
  expect(linesOf(view, "Not applied")).toEqual([
    `Delete ${CART_TESTS}::warms | 1 test failed with the change, and not without it.`,
  ]);
  expect(linesOf(view, "Repairs")).toEqual(["1 of 3: Winnow left out 1 item, after a test refactor regression."]);
  expect([shop.code.branches(), (await shop.review()).state]).toEqual([["main"], "emitted"]);
});

test("COMPLETE_PRODUCTION_BUG_EXPOSED: by an empty plan, or by a new check until the named file is fixed", async () => {
  const red = await planFor({ "never owes": "assert.equal(total([5, -7]), 0);" });
  expect((await red.apply()).status).toBe("COMPLETE_PRODUCTION_BUG_EXPOSED");

  const shop = await planFor(UNCHECKED, { scope: { production: ["src"] } });
  await shop.amend("totals refunds", { action: "rewrite", source: NEVER_NEGATIVE });
  expect(await shop.apply()).toMatchObject({ status: "COMPLETE_BLOCKED", asking: { fixable: ["src/cart.js"] } });
  expect((await shop.answer({ choice: "refuse" })).status).toBe("COMPLETE_PRODUCTION_BUG_EXPOSED");
  expect(shop.code.branches()).toEqual(["main"]);

  await retryOperation(shop.ctx, (await shop.review()).operation.id);
  await shop.run();
  const source = CART.replace(/=> (.*);/, "=> Math.max(0, $1);");
  await expect(shop.answer({ choice: "fix_by_hand", file: "package.json", source })).rejects.toThrow("scope limits");
  const view = await shop.answer({ choice: "fix_by_hand", file: "src/cart.js", source });
  expect(view.status).toBe("CHANGED_PASS");
  expect(linesOf(view, "Validation").at(-1)).toMatch("Passed | npm test -- | 2 tests");
  expect(linesOf(view, "Approvals and bypasses")).toContain("Olga Owner gave authority to edit src/cart.js.");
  expect(shop.code.read("src/cart.js", (await shop.review()).branch)).toBe(source);
});

test("VALIDATION_FAILED_AFTER_REPAIR: a failure that the base has too keeps its log, and no test run is no pass", async () => {
  const shop = await planFor({ ...TWICE, "is wrong": "assert.equal(total([1]), 2);" });
  const view = await shop.apply();
  expect(view.status).toBe("VALIDATION_FAILED_AFTER_REPAIR");
  expect(linesOf(view, "Validation").at(-1)).toMatch("Cause: pre-existing failure");
  const [{ logId }] = view.handoff.sections.find(({ title }) => title === "Validation").entries;
  expect((await getHandoff(shop.ctx, shop.number, { log: logId })).opened.log).toMatch("1 !== 2");
  expect(await shop.review()).toMatchObject({ state: "failed", deliveries: [] });

  await decline(shop.ctx, shop.number, {});
  await shop.plan({ testCommand: "true" });
  await shop.apply();
  expect((await shop.answer({ choice: "confirm", line: "true" })).handoff).toMatchObject({
    status: "VALIDATION_FAILED_AFTER_REPAIR",
    outcome: expect.stringContaining("no pass"),
  });
});

test("COMPLETE_ERROR: an agent command that crashes, and an admin's command that publishes", async () => {
  const shop = await planFor(UNCHECKED);
  await shop.addAgent("bot", 'console.error("Out of credit"); process.exit(3);');
  await shop.amend("totals refunds", { action: "rewrite", agent: "bot" });
  expect((await shop.apply()).handoff).toMatchObject({
    status: "COMPLETE_ERROR",
    outcome: expect.stringContaining("Out of credit"),
  });

  await decline(shop.ctx, shop.number, {});
  await expect(shop.plan({ testCommand: "npm test | cat" })).rejects.toThrow("never runs");
  await shop.enableCommands({ testCommand: "echo publish" });
  await shop.plan();
  expect((await shop.apply()).handoff).toMatchObject({
    status: "COMPLETE_ERROR",
    outcome: expect.stringContaining("never runs"),
  });
});

test("COMPLETE_BLOCKED: a question of drafting, and a reviewer's test that is repaired on the page", async () => {
  const shop = await planFor(UNCHECKED, { targets: ["missing"] });
  expect(linesOf(await shop.run(), "Resume packet")).toContain("Next step: Draft the plan");

  await shop.plan();
  await shop.amend("totals refunds", {
    action: "rewrite",
    source: testOf("totals refunds", "assert.equal(totl([5, -7]), -2);"),
  });
  const { status, asking } = await shop.apply();
  expect([status, asking.choices]).toEqual(["COMPLETE_BLOCKED", ["edit", "drop", "blame_code"]]);
  const [{ fingerprint, source }] = asking.editable;
  const answer = { choice: "edit", sources: { [fingerprint]: source.replace("totl", "total") } };
  await expect(shop.answer(answer, await winnow.member(shop.ctx, "viewer"))).rejects.toMatchObject({
    code: "forbidden",
  });
  expect((await shop.answer(answer)).status).toBe("CHANGED_PASS");
  expect((await shop.land()).payload.affected_tests).toEqual([`${CART_TESTS} › totals refunds`]);
});
