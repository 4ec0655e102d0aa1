import { expect, test } from "vitest";
import { CART, CART_TESTS, cartProject, cartSuite, HarnessShop, linesOf, testOf } from "@/testing/harness-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { setSetting } from "../../config/settings";
import { retryOperation } from "../../delivery/run-operation";
import { listGotchas } from "../../dispatch/gotchas";
import { readTrace } from "../../dispatch/trace";

const winnow = await installationForFile();
const BODIES = { "sums the prices": "assert.equal(total([2, 3]), 5);", "totals refunds": "total([5, -7]);" };
const rewrite = (expected) =>
  `replace("${CART_TESTS}", "  total([5, -7]);", "  assert.equal(total([5, -7]), ${expected});");`;

async function handTo(script, input = {}) {
  const shop = await HarnessShop.open(winnow, cartProject(BODIES));
  await shop.addAgent("bot", script);
  await shop.plan(input);
  await shop.amend("totals refunds", { action: "rewrite", agent: "bot" });
  return { shop, view: await shop.apply() };
}

test("an edit of an unapproved file is caught and thrown away, and the rest waits for a second approval", async () => {
  const { shop, view } = await handTo(
    `if (!packet.repair) { ${rewrite(-2)} fs.appendFileSync("src/cart.js", "// mine"); }`,
  );
  expect(linesOf(view, "Repairs")).toEqual(["1 of 3: bot was asked to repair a conformance mismatch."]);
  expect(view).toMatchObject({ asking: { question: { kind: "second_approval" } }, diffs: [{ path: CART_TESTS }] });
  expect(shop.code.branches()).toEqual(["main"]);

  expect((await shop.answer({ choice: "approve" })).status).toBe("CHANGED_PASS");
  const { branch } = await shop.review();
  expect(shop.code.read(CART_TESTS, branch)).toContain("assert.equal(total([5, -7]), -2);");
  expect(shop.code.read("src/cart.js", branch)).toBe(CART);
});

test("work that is claimed and not done uses up the repairs, which a retry does not bring back", async () => {
  const { shop, view } = await handTo("");
  expect(view.handoff).toMatchObject({
    status: "VALIDATION_FAILED_AFTER_REPAIR",
    outcome: expect.stringMatching(/reported as done, but the diff does not show it.*used up/),
  });
  await retryOperation(shop.ctx, (await shop.review()).operation.id);
  const again = await shop.run();
  expect([again.status, linesOf(again, "Repairs").length]).toEqual(["VALIDATION_FAILED_AFTER_REPAIR", 3]);
  expect(shop.code.branches()).toEqual(["main"]);
});

test("a reviewer's repair takes effect in a file that an agent command has also written", async () => {
  const shop = await HarnessShop.open(winnow, cartProject(BODIES));
  await shop.addAgent("bot", rewrite(-2));
  await shop.plan();
  const sumOf = (sum) => testOf("sums the prices", `assert.equal(total([2, 4]), ${sum});`);
  await shop.amend("totals refunds", { action: "rewrite", agent: "bot" });
  await shop.amend("sums the prices", { action: "rewrite", source: sumOf(7) });
  const [{ fingerprint }] = (await shop.apply()).asking.editable;
  const { asking, diffs } = await shop.answer({ choice: "edit", sources: { [fingerprint]: sumOf(6) } });
  expect(asking.question.kind).toBe("second_approval");
  expect(diffs[0].hunks.flat().flatMap(({ type, text }) => (type === "added" ? text.trim() : []))).toEqual([
    "assert.equal(total([2, 4]), 6);",
    "assert.equal(total([5, -7]), -2);",
  ]);
  expect((await shop.answer({ choice: "reject" })).status).toBe("COMPLETE_NO_SAFE_CHANGE");
  expect(shop.code.branches()).toEqual(["main"]);
});

test("an item that is skipped with a reason is listed, and is no mismatch", async () => {
  const { view } = await handTo('Object.assign(items[0], { status: "skipped", reason: "Refunds have no rule yet." });');
  expect([view.status, linesOf(view, "Repairs")]).toEqual(["COMPLETE_NO_SAFE_CHANGE", []]);
  expect(linesOf(view, "Not applied")).toEqual([expect.stringContaining("Refunds have no rule yet.")]);
});

test("a fix that was validated is not pushed once its file has changed on the default branch", async () => {
  const fix = 'replace("src/cart.js", /=> (.*);/, "=> Math.max(0, $1);")';
  const { shop } = await handTo(`if (packet.repair) ${fix}; else ${rewrite(0)}`, {
    scope: { production: ["src/*.js"] },
  });
  const { diffs } = await shop.answer({ choice: "fix_by_agent", file: "src/cart.js", agent: "bot" });
  expect(diffs.map(({ path }) => path)).toEqual([CART_TESTS, "src/cart.js"]);

  shop.code.append("src/cart.js", "export const tax = 0.2;\n");
  expect((await shop.answer({ choice: "approve" })).handoff.facts).toContainEqual(["Repairs used", "1 of 3"]);
  expect(await shop.review()).toMatchObject({
    state: "stale",
    stateReason: expect.stringContaining("src/cart.js was edited"),
  });
  expect(shop.code.branches()).toEqual(["main"]);
});

test("items go wave by wave, under the budget, the pauses and the security review, and a repair leaves a gotcha", async () => {
  const shop = await HarnessShop.open(winnow, {
    ...cartProject(BODIES),
    "login.test.js": cartSuite({ "refuses a wrong password": "total([1]);" }),
  });
  const settings = { max_wave_tasks: 1, batch_pause_every: 1, run_budget_dispatches: 1, security_review: "ask" };
  for (const [key, value] of Object.entries(settings)) await setSetting(shop.ctx, key, value);
  await shop.reenter();
  await shop.addAgent(
    "bot",
    `if (packet.repair) replace("${CART_TESTS}", "7]), 0)", "7]), -2)");
     else if (packet.files[0].path === "${CART_TESTS}") ${rewrite(0)}
     else replace("login.test.js", "  total([1]);", "  assert.equal(total([1]), 1);");`,
  );
  await shop.plan();
  for (const title of ["totals refunds", "refuses a wrong password"])
    await shop.amend(title, { action: "rewrite", agent: "bot" });
  const asked = [(await shop.apply()).asking];
  for (const choice of ["exceed", "resume", "waive", "blame_test"]) asked.push((await shop.answer({ choice })).asking);
  expect(asked.map(({ question }) => question.question?.kind ?? question.kind)).toEqual([
    ...["budget", "batch", "security", "authority", "second_approval"],
  ]);
  expect(await shop.answer({ choice: "approve" })).toMatchObject({ status: "CHANGED_PASS", hasTrace: true });

  const trace = await readTrace(shop.ctx, shop.number);
  const worked = trace.filter(({ detail }) => detail?.type === "worked").map(({ unit, detail }) => [unit, detail.wave]);
  expect(worked).toEqual([
    ["cart.test.js (bot)", 1],
    ["login.test.js (bot)", 2],
  ]);
  expect([...new Set(trace.map(({ kind }) => kind))].join(" ")).toBe(
    "settings scores forecast question answer phase gate gotcha end",
  );
  expect(await listGotchas(shop.ctx)).toMatchObject([
    { paths: [CART_TESTS], lesson: expect.stringContaining("totals refunds") },
  ]);
});
