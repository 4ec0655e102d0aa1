import { expect, test, vi } from "vitest";
import { installationForFile } from "@/testing/installation-for-file";
import { mutationReport } from "@/testing/mutation-report";
import { addRun, resultOf } from "@/testing/results";
import { Team } from "@/testing/team";
import { exportTable } from "../../export";
import { DIGEST_SECTIONS } from "../../notifications/digest-sections";
import { importMutationReport } from "../../proof/import-report";
import { knownTests } from "../../results/catalogue";
import { cancelScan } from "../../scan/request-scan";
import { searchWorkspace } from "../../suite/search";
import { readTableQuery } from "../../table";
import { changeRepositories } from "../../workspaces/change-repositories";
import { getOverview } from "../../workspaces/overview";
import { getPulse } from "../../workspaces/pulse";
import { requireRepository } from "../../workspaces/repositories";
import { batchesOf } from "./batches";
import { bringBackFinding, planFindings, rejectFinding } from "./decide";
import { codeScansDue } from "./due";
import { findingsOfTest, listFindings, listRefusedFindings } from "./list";
import { previewTargets } from "./preview-targets";
import { scanCode } from "./run";
import { getCodeScanStatus, listCodeProblems } from "./status";
import { getFinding } from "./view";

const winnow = await installationForFile();

const [FEES, TAX, HELPER] = ["test/fees.test.js", "test/tax/tax.test.js", "test/support/check.js"];
const HEAD = `import { expect, test } from "vitest";\n`;
const feeTests = (price = 10) => `${HEAD}import { fee } from "../src/fee.js";

test("adds a fee to the price", () => {
  expect(fee(${price})).toBe(11);
});

test("adds the fee once more", () => {
  expect(fee(${price})).toBe(11);
});

test("is set up", () => {
  expect(true).toBe(true);
});
`;
const FILES = {
  "src/fee.js": "export const fee = (price) => price + 1;\n",
  "src/tax.js": "export const tax = (price) => price / 10;\n",
  [FEES]: feeTests(),
  [HELPER]: `import { expect } from "vitest";\nexport function check(amount) {\n  expect(amount).toBe(1);\n}\n`,
  [TAX]: `${HEAD}import { tax } from "../../src/tax.js";\nimport { check } from "../support/check.js";

test("takes a tenth of the price", () => {
  check(tax(10));
});
`,
};

async function open(files = {}) {
  const code = winnow.repository({ ...FILES, ...files });
  const team = new Team(winnow, await winnow.connect({ code }), code, code);
  await team.scan();
  /** Gives the files that the engine thread was asked to study. */
  const scan = async (afterBatch = async () => {}) => {
    const studied = [];
    const run = vi.fn(async (name, input) => {
      const result = await team.ctx.engines.run(name, input);
      if (name === "studyBatch") await afterBatch(studied.push(...input.paths));
      return result;
    });
    await scanCode({ ...team.ctx, engines: { run } });
    return studied;
  };
  const push = async (changed) => {
    code.commit(changed);
    await team.scan();
    return scan();
  };
  const rows = async (params = {}, list = listFindings) => (await list(team.ctx, readTableQuery(params))).rows;
  const titles = async (...query) => (await rows(...query)).map(({ tests }) => tests[0].title);
  return { team, ctx: team.ctx, code, scan, push, rows, titles };
}

const results = (failing = "") =>
  Object.entries({ "adds a fee to the price": 50, "adds the fee once more": 20, "is set up": 400 }).map(
    ([title, durationMs]) => resultOf(title, title === failing ? "failed" : "passed", { file: FEES, durationMs }),
  );

test("a folder is cut into batches that hold each test file once, and stay small", () => {
  const sizes = [300_000, 150_000, 900_000, ...Array(150).fill(10)];
  const files = sizes.map((bytes, at) => ({ path: `tests/test_${at}.py`, blob: String(at), bytes }));
  const { batches } = batchesOf([...files, { path: "src/app.py", blob: "app", bytes: 1 }]);
  expect(batches.map(({ paths }) => paths.length)).toEqual([1, 1, 1, 100, 50]);
  expect(batches.flatMap(({ paths }) => paths)).toEqual(files.map(({ path }) => path));
  expect(batches[0].neighbours).toEqual(["tests/conftest.py", "conftest.py"]);
});

test("a scan lists findings and unread files, and a push studies only what changed or uses it", async () => {
  const { ctx, scan, push, rows, titles } = await open({ "e2e/broken.test.js": `${HEAD}\ntest("a", () => { if });` });
  expect(await scan()).toEqual(["e2e/broken.test.js", FEES, HELPER, TAX]);
  expect(await rows()).toMatchObject([
    { action: "delete", category: "duplicated-coverage", coveredBy: { line: 4 }, savedMs: null, status: "proposed" },
    { action: "delete", category: "trivial-assertion", tests: [{ title: "is set up" }] },
  ]);
  expect(await titles({ category: "trivial-assertion" })).toEqual(["is set up"]);
  expect(await titles({ q: "ONCE fees.test" })).toEqual(["adds the fee once more"]);
  expect(await titles({ action: "rewrite" })).toEqual([]);
  expect((await listCodeProblems(ctx, readTableQuery({}))).rows).toMatchObject([
    { file: "e2e/broken.test.js", line: 3 },
  ]);
  expect(await getCodeScanStatus(ctx)).toMatchObject({ files: 4, tests: 4, unreadFiles: 1, isUnfinished: false });
  expect(await getPulse(ctx)).toMatchObject({ hasCode: true, counts: { candidates: 2, refused: 0 }, isBusy: false });
  expect(await getOverview(ctx)).toMatchObject({ findings: { count: 2 }, testCode: { unreadFiles: 1 } });
  expect(await searchWorkspace(ctx, "once more")).toMatchObject([
    { group: "Candidates", label: "adds the fee once more" },
  ]);
  expect(await DIGEST_SECTIONS.find(({ id }) => id === "code_candidates").list(ctx)).toHaveLength(2);
  expect(await codeScansDue(ctx)).toEqual([]);

  expect(await push({ "README.md": "Fees", "e2e/broken.test.js": null })).toEqual([]);
  expect((await getCodeScanStatus(ctx)).unreadFiles).toBe(0);
  expect(await push({ [HELPER]: "export function check(amount) {}\n" })).toEqual([HELPER, TAX]);
  expect(await titles({ action: "rewrite" })).toEqual(["takes a tenth of the price"]);

  await changeRepositories(ctx, [{ role: "specs", location: winnow.repository({ a: "" }).location }]);
  expect(await rows()).toEqual([]);
});

test("results rank the findings, and results and proof refuse them, with no file studied again", async () => {
  const { ctx, code, scan, rows, titles } = await open();
  await scan();
  await addRun(ctx, results());
  expect(await scan()).toEqual([]);
  expect(await titles()).toEqual(["is set up", "adds the fee once more"]);
  expect((await rows()).map(({ savedMs }) => Math.round(savedMs))).toEqual([400, 20]);
  const twin = (await knownTests(ctx)).find(({ title }) => title === "adds the fee once more");
  expect(await findingsOfTest(ctx, twin)).toMatchObject([{ category: "duplicated-coverage" }]);

  winnow.advanceClock(60_000);
  await addRun(ctx, results("is set up"));
  await scan();
  expect(await rows({}, listRefusedFindings)).toMatchObject([
    { status: "refused", refusal: { code: "open_regression" } },
  ]);

  const report = mutationReport({ [FEES]: ["adds a fee to the price", "adds the fee once more"] }, [[0, 1], [1]], {
    file: "src/fee.js",
    source: FILES["src/fee.js"],
  });
  const file = { name: "mutation.json", chunks: [report] };
  await importMutationReport(ctx, { repository: await requireRepository(ctx, "code"), commit: code.head(), file });
  expect(await scan()).toEqual([]);
  expect(await rows()).toEqual([]);
  const [{ id }] = await rows({ refusal: "unique_kill" }, listRefusedFindings);
  expect(await getFinding(ctx, id)).toMatchObject({
    kills: { total: 2, alone: [{ line: 2 }] },
    evidence: { members: [{ variants: [{ runs: 2 }] }], coveredBy: { source: expect.stringContaining("fee(10)") } },
  });
  let csv = "";
  for await (const chunk of exportTable(ctx, "code-refused", readTableQuery({}))) csv += chunk;
  expect(csv).toMatch(/fees.test.js::adds the fee once more,delete,duplicated-coverage,refused,.*unique_kill/);
});

test("a rejection lasts until the evidence changes, and a selection becomes a plan", async () => {
  const { team, ctx, scan, push, rows, titles } = await open();
  await scan();
  const [twin, trivial] = await rows();
  await expect(rejectFinding(await winnow.member(ctx, "viewer"), twin.id, "")).rejects.toThrow("viewer");
  await rejectFinding(ctx, twin.id, "Both are wanted.");
  await push({ [FEES]: `// Moved down a line.\n${feeTests()}` });
  expect(await titles()).toEqual(["is set up"]);
  expect(await getFinding(ctx, twin.id)).toMatchObject({ status: "rejected", rejection: { note: "Both are wanted." } });
  await bringBackFinding(ctx, twin.id);

  [{ number: team.number }] = await planFindings(ctx, [twin.id]);
  await team.work();
  expect((await team.item("adds the fee once more")).state).toBe("undecided");
  expect((await team.item("is set up")).state).toBe("suggested");
  expect((await rows()).map(({ plans }) => plans)).toEqual([[team.number], []]);
  await team.decide("adds the fee once more", { decision: "rejected" });
  expect(await titles({ status: "rejected" })).toEqual(["adds the fee once more"]);

  await push({ [FEES]: feeTests("5 + 5") });
  expect(await titles()).toEqual(["adds the fee once more", "is set up"]);
  await expect(planFindings(ctx, [twin.id, trivial.id])).rejects.toThrow("no longer candidates");
  await expect(planFindings(ctx, [])).rejects.toThrow("Choose a candidate");
});

test("a cancelled scan keeps what it has read, and the next scan goes on from there", async () => {
  const { team, ctx, scan, rows } = await open();
  const cancel = async () => {
    expect((await getPulse(ctx)).scan.progress).toBe("Read 0 of 3 test files");
    await cancelScan(ctx);
  };
  expect(await scan(cancel)).toEqual([FEES]);
  expect(await scan()).toEqual([]);
  expect(await rows()).toHaveLength(2);
  expect((await getCodeScanStatus(ctx)).stopped).toMatchObject([{ error: null }]);
  await team.scan();
  expect(await scan()).toEqual([HELPER, TAX]);

  const { name: repository } = await requireRepository(ctx, "code");
  expect(await previewTargets(ctx, { repository, targets: ["*.test.js", "spec"] })).toEqual({
    files: 2,
    candidates: 2,
    sample: [
      { path: FEES, candidates: 2 },
      { path: TAX, candidates: 0 },
    ],
    unmatched: ["spec"],
  });
});
