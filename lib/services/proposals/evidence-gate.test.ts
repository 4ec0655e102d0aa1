import { afterEach, expect, test, vi } from "vitest";
import { planPath } from "@/lib/formats/paths";
import { openCodeShop, SHOP_TESTS } from "@/testing/code-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { CART, openShop, SPECS_FILES } from "@/testing/shop";
import { runAuditStep } from "../audit/job/run";
import { startAudit } from "../audit/start";
import { requireAudit } from "../audit/store";
import { draftHarnessPlan } from "../harness/draft";
import { draftReopening } from "../reopening/draft";
import { kindOf } from "./kinds";
import { refreshOpenProposals } from "./refresh";

const winnow = await installationForFile();
afterEach(() => vi.restoreAllMocks());

/** The engines make no false claims, so one is put into what they have really gathered. */
async function regatherWith(team, kindName, falsify) {
  const kind = kindOf({ kind: kindName });
  const { gather } = kind;
  const spy = vi.spyOn(kind, "gather").mockImplementation(async (...args) => {
    const gathered = structuredClone(await gather(...args));
    for (const { evidence } of gathered.items) falsify(evidence);
    return gathered;
  });
  await refreshOpenProposals(team.ctx);
  spy.mockRestore();
  const { items } = await team.review();
  return items.flatMap(({ refusals }) =>
    refusals.filter(({ code }) => /quotation|cover/.test(code)).map(({ reason }) => reason),
  );
}

async function gatesOf(team) {
  const where = { workspaceId: team.ctx.workspace.id, summary: { startsWith: "Checked" } };
  const entries = await team.ctx.db.activity.findMany({ where, orderBy: { id: "asc" } });
  return entries.map(({ action, summary }) => `${action} ${summary}`);
}

const suiteOf = (...tests) =>
  `import assert from "node:assert/strict";\nimport { it } from "node:test";\nimport { total } from "./cart.js";\n${tests.join("\n")}\n`;
const SUMS = 'it("sums", () => {\n  assert.equal(total([2, 3]), 5);\n});';
const SUITE = suiteOf(SUMS, `// Again.\n${SUMS.replace("sums", "adds")}`, 'it.skip("rests", () => {});');
const openSuite = () => openCodeShop(winnow, { sums: ".", adds: "." }, { [SHOP_TESTS]: SUITE, "cart.js": "" });

test("a harness item whose claim is false is refused even once accepted, and each new outcome is recorded", async () => {
  const { team } = await openSuite();
  team.number = (await draftHarnessPlan(team.ctx, { targets: [SHOP_TESTS] })).number;
  await team.work();
  await team.decide("adds", { decision: "accepted" });
  const withFalse = (falsify) => regatherWith(team, "harness", ({ finding }) => finding.coveredBy && falsify(finding));

  expect(await withFalse(() => {})).toEqual([]);
  expect(await withFalse(({ quotes }) => quotes[0].line++)).toEqual([
    expect.stringMatching(/is not on line \d+; it is on line/),
  ]);
  expect(await team.item("adds")).toMatchObject({ state: "refused" });
  expect((await team.review()).effect[0]).toMatchObject({ before: 3, after: 3 });
  for (const [cover, fault] of [
    [{ title: "summs" }, "is not in that file"],
    [{ line: 1 }, "is on line 4, not 1"],
    [{ title: "rests", line: 11 }, "is skipped"],
    [{ file: "gone.test.js" }, "there is no such file"],
  ])
    expect(await withFalse(({ coveredBy }) => Object.assign(coveredBy, cover))).toEqual([
      expect.stringContaining(fault),
    ]);
  expect(await withFalse(() => {})).toEqual([]);

  const passed = expect.stringMatching(/^gate.passed Checked \d quotations and 1 covering test: the evidence holds$/);
  expect(await gatesOf(team)).toEqual([
    passed,
    ...Array(5).fill(expect.stringMatching(/^gate.failed .*refused 1 item/)),
    passed,
  ]);
});

test("a removal needs its code at its line, and the kept test", async () => {
  const { team } = await openSuite();
  expect((await team.draftRemoval({ tests: [1], keep: 0, reason: "The same" })).items[0].refusals).toEqual([]);
  expect(await regatherWith(team, "removal", ({ code }) => Object.assign(code, { line: 4 }))).toEqual([
    expect.stringContaining("is not on line 4; it is on line 7"),
  ]);
  expect(await regatherWith(team, "removal", ({ kept }) => Object.assign(kept.test, { title: "other" }))).toEqual([
    `the test said to cover it, “other” in ${SHOP_TESTS}, is not in that file`,
  ]);
});

test("a curation pass needs each rename's request at its line, and each survivor in its plan", async () => {
  const plan = `${SPECS_FILES[planPath(CART)]}\n- **rename-request:** \`cart-add\` → \`cart-adds\`\n`;
  const team = await openShop(winnow, { specs: { [planPath(CART)]: plan } });
  await team.draft();
  expect(await gatesOf(team)).toEqual([
    expect.stringMatching(/^gate.passed Checked 1 quotation and \d covering tests/),
  ]);
  const reasons = await regatherWith(team, "curation", ({ finding }) => {
    if (finding.kind === "rename") finding.line--;
    if (finding.kind === "dedup") finding.tests[0].testId = "cart-lost";
  });
  expect(reasons.toSorted()).toEqual([
    expect.stringContaining("“cart-lost”"),
    expect.stringContaining("rename-request"),
  ]);
});

test("a reopening needs its criterion in the audited commit, whatever the task says since", async () => {
  const path = ".compozy/tasks/fares/task_01.md";
  const task = "---\nstatus: done\ntitle: Fares\n---\n\n## Success Criteria\n\n";
  const { team, code } = await openCodeShop(winnow, { a: "." }, { [path]: `${task}- Refunds reach\n  the rider\n` });
  const { number: audit } = await startAudit(team.ctx, { source: "tasks", slug: "fares" });
  await runAuditStep(winnow.runtime, "gather", (await requireAudit(team.ctx, audit)).id);
  code.commit({ [path]: task });
  team.number = (await draftReopening(team.ctx, { audit })).number;
  expect((await team.work()).items[0].refusals).toEqual([]);
  expect(await regatherWith(team, "reopening", ({ gaps }) => Object.assign(gaps[0], { line: 2 }))).toEqual([
    `the text “Refunds reach the rider”, quoted from ${path}, is not on line 2; it is on line 8`,
  ]);
});
