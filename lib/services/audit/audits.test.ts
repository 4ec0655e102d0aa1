import { expect, test } from "vitest";
import { workOnAudits } from "@/testing/audits";
import { openCodeShop, SHOP_TESTS, testFile } from "@/testing/code-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { addRun, resultOf } from "@/testing/results";
import { enableCommands } from "../commands/settings";
import { readTableQuery } from "../table";
import { removeWorkspace } from "../workspaces/remove";
import { answerAudit } from "./answer";
import { approvedWithin } from "./approved";
import { getExemptions } from "./exemptions";
import { exportAudit } from "./export";
import { fileBugIssue } from "./file-issue";
import { resumeAudits, runAuditStep } from "./job/run";
import { listAudits } from "./list";
import { searchAuditTests } from "./matches";
import { listAuditChoices, startAudit } from "./start";
import { approveAuditChecks, cancelAudit, runAuditChecks } from "./steer";
import { viewAudit, viewAuditLog } from "./view";

const winnow = await installationForFile();

const TASK = ".compozy/tasks/cart/task_01.md";
const cartTests = (marker = "") => ({
  "cart.test.mjs": `import assert from "node:assert/strict";
import { test } from "node:test";
test${marker}("adds up", () => assert.equal([1, 2].reduce((a, b) => a + b), 3));
`,
});

async function connect(files = {}) {
  const code = winnow.repository({ ...cartTests(), ...files });
  const ctx = await winnow.connect({ code });
  const audit = async (input) => {
    const { number } = await startAudit(ctx, input);
    await workOnAudits(ctx);
    return viewAudit(ctx, number);
  };
  return { code, ctx, audit };
}

test("a skip is joined to its failure in CI, filed once, and waived for the whole repository", async () => {
  const { code, ctx, audit } = await connect({ "winnow.config.yaml": "audit_p3_paths: [examples]\nsprint_days: 7\n" });
  const commit = code.commit({ "cart.mjs": "" }, { branch: "fix" });
  await addRun(ctx, [resultOf("adds up", "failed", { file: "cart.test.mjs" })], { commit, branch: "fix" });
  code.commit(cartTests(".skip"), { branch: "fix" });
  const { judgement } = await audit({ source: "range", base: "main", head: "fix" });
  await audit({ source: "range", base: "fix~1", head: "fix" });
  expect(judgement.findings).toMatchObject([{ flag: "RF-1", context: ["disabled after failing on this branch"] }]);
  const verdicts = async () => (await listAudits(ctx, readTableQuery({}))).rows.map(({ verdict }) => verdict);
  expect(await verdicts()).toEqual(["FAIL", "FAIL"]);

  const [{ key }] = judgement.bugs;
  const filed = [await fileBugIssue(ctx, 1, key), await fileBugIssue(ctx, 1, key), await fileBugIssue(ctx, 2, key)];
  expect(new Set(filed.map(({ url }) => url)).size).toBe(1);
  expect((await exportAudit(ctx, 1)).map(({ path }) => path)).toContain("audit/issues/BUG-001.md");

  const [{ fingerprint }] = judgement.findings;
  const waiver = { kind: "waiver", fingerprint, reason: "The cart is going." };
  await expect(answerAudit(await winnow.member(ctx, "viewer"), 1, waiver)).rejects.toThrow("reviewer role");
  await expect(answerAudit(ctx, 1, { ...waiver, reason: " " })).rejects.toThrow("needs a reason");
  await expect(answerAudit(ctx, 1, { ...waiver, fingerprint: "other" })).rejects.toThrow("not found");
  await answerAudit(ctx, 1, waiver);
  await expect(answerAudit(ctx, 2, waiver)).rejects.toThrow("already waived");
  expect(await verdicts()).toEqual(["PASS", "PASS"]);
  expect((await getExemptions(ctx)).waivers).toEqual([{ fingerprint, reason: waiver.reason, by: "Olga Owner" }]);
  await answerAudit(ctx, 2, { kind: "withdrawal", fingerprint });
  expect(await verdicts()).toEqual(["FAIL", "FAIL"]);

  const where = { workspaceId: ctx.workspace.id };
  const activity = await ctx.db.activity.findMany({ where: { ...where, action: { startsWith: "audit.waive" } } });
  expect(activity.map(({ action }) => action).sort()).toEqual(["audit.waived", "audit.waiver_withdrawn"]);
  const { detail } = await ctx.db.activity.findFirst({ where: { ...where, action: "audit.done" } });
  expect(detail.settings).toEqual({ audit_p3_paths: "examples" });
  await answerAudit(ctx, 1, waiver);
  await removeWorkspace(ctx);
  expect([await ctx.db.audit.count({ where }), await ctx.db.waiver.count({ where })]).toEqual([0, 0]);
});

test("what cannot be audited is refused with its cause, and takes no number", async () => {
  const { ctx } = await connect();
  const refusals = [
    [{ source: "range", base: "gone" }, 'no branch or commit "gone"'],
    [{ source: "range", base: "main~5" }, 'no branch or commit "main~5"'],
    [{ source: "range", base: "*" }, "no such tag"],
    [{ source: "range", base: "--all" }, "no branch or commit"],
    [{ source: "range", base: "main" }, "no commit that main lacks"],
    [{ source: "range", base: "main", repository: "other/one" }, "not a code repository"],
    [{ source: "tasks", slug: "cart" }, "no committed task"],
    [{ source: "tasks", slug: "cart", runsChecks: true }, "Commands are off"],
    [{ source: "pull_request", pullRequest: "7" }, "not found"],
    [{ source: "pull_request", pullRequest: "seven" }, "number or URL"],
  ];
  for (const [input, cause] of refusals) await expect(startAudit(ctx, input)).rejects.toThrow(cause);
  expect((await listAudits(ctx, readTableQuery({}))).total).toBe(0);
});

test("a reviewer's match outlasts a new baseline, and the checks keep their logs", async () => {
  const { code, ctx, audit } = await connect({ "package.json": '{ "scripts": { "test": "node --test" } }' });
  const first = code.head();
  code.commit({ [TASK]: "---\nstatus: done\ntitle: Cart\n---\n\n## Tests\n\n- [x] Shoppers see their bill\n" });
  const [row] = (await audit({ source: "tasks", slug: "cart" })).judgement.tasks[0].rows;
  const [{ repository, slugs }] = await listAuditChoices(ctx);
  expect([row.verdict, slugs]).toEqual(["missing", ["cart"]]);

  const [place] = await searchAuditTests(ctx, 1, "adds");
  const match = { kind: "match", row: row.key, test: place };
  await expect(answerAudit(ctx, 1, { ...match, test: { ...place, title: "none" } })).rejects.toThrow("no test");
  await answerAudit(ctx, 1, match);
  const baseline = { kind: "baseline", task: TASK, commit: first };
  await expect(answerAudit(ctx, 1, { ...baseline, commit: "main" })).rejects.toThrow("must come before");
  await answerAudit(ctx, 1, baseline);
  await enableCommands(ctx, repository, { setUp: "true" });
  await runAuditChecks(ctx, 1);
  await workOnAudits(ctx);

  const { status, runs, judgement } = await viewAudit(ctx, 1);
  expect(status).toBe("done");
  expect(judgement.tasks[0]).toMatchObject({
    baseline: { commit: first, source: "given" },
    rows: [{ match: { test: place }, confirmedBy: "Olga Owner" }],
  });
  expect(runs.checks.map(({ verdict }) => verdict)).toEqual(["PASS", "PASS"]);
  expect((await viewAuditLog(ctx, 1, runs.checks[1].log)).log).toContain("adds up");
  await expect(viewAuditLog(ctx, 1, "another")).rejects.toThrow("not found");
});

test("the checks of a commit on no branch wait for an admin, once for each run", async () => {
  const { code, ctx, audit } = await connect();
  const head = code.commit({ "README.md": "Cart" }, { branch: "fork" });
  const { repository } = await audit({ source: "range", base: "main", head });
  code.git("push", "origin", ":fork");
  await enableCommands(ctx, repository, { setUp: "true" });
  const after = async (step) => {
    await step;
    await workOnAudits(ctx);
    return viewAudit(ctx, 1);
  };
  expect(await after(runAuditChecks(ctx, 1))).toMatchObject({ status: "needs_approval", runs: null });
  await expect(approveAuditChecks(await winnow.member(ctx, "reviewer"), 1, head)).rejects.toThrow("admin role");
  await expect(approveAuditChecks(ctx, 1, code.head())).rejects.toThrow("that commit");
  expect(await after(approveAuditChecks(ctx, 1, head))).toMatchObject({ status: "done", runs: { commit: head } });
  expect((await after(runAuditChecks(ctx, 1))).status).toBe("needs_approval");
  expect(await after(cancelAudit(ctx, 1))).toMatchObject({ status: "cancelled", runs: { commit: head } });
});

test("an approved removal is no red flag, and is spent once it has merged", async () => {
  const { team, code } = await openCodeShop(winnow, { kept: ".", old: "." });
  const start = code.head();
  await team.draftRemoval({ tests: [1], reason: "It is old." });
  await team.deliver();
  const honoured = async (base) => {
    const range = { gitDir: code.location, base, head: code.head() };
    return (await approvedWithin(range, (await getExemptions(team.ctx)).approved)).map(({ title }) => title);
  };
  expect(await honoured(start)).toEqual(["old"]);
  const { number } = await startAudit(team.ctx, { source: "pull_request", pullRequest: "#1" });
  await workOnAudits(team.ctx);
  expect((await viewAudit(team.ctx, number)).verdict).toBe("PASS");

  await team.merge();
  const merged = code.head();
  code.commit({ [SHOP_TESTS]: testFile(["kept", "old"]) });
  expect([await honoured(start), await honoured(merged)]).toEqual([["old"], []]);
});

test("an audit between tags outlasts a worker that dies during its job, or just after it", async () => {
  const { code, ctx } = await connect();
  code.git("tag", "v1", code.head());
  const head = code.commit(cartTests(".skip"));
  code.git("-c", "user.name=A", "-c", "user.email=a@example.test", "tag", "-m", "Second", "v2", head);
  code.git("push", "origin", "--tags");
  await startAudit(ctx, { source: "range", base: "v1", head: "v2" });
  const where = { workspaceId: ctx.workspace.id };
  const leaseUntil = new Date(ctx.now().getTime() + 30_000);
  const [{ id }] = await ctx.db.audit.updateManyAndReturn({
    where,
    data: { status: "running", claim: "dead", leaseUntil },
  });
  const resumed = async () => {
    const send = async (_, key) => key === id && runAuditStep(ctx, "gather", id);
    await resumeAudits({ ...ctx, jobs: { ...ctx.jobs, send } });
    return (await listAudits(ctx, readTableQuery({}))).rows[0];
  };
  expect(await resumed()).toMatchObject({ status: "running", head, verdict: null });

  winnow.advanceClock(30_000);
  expect(await resumed()).toMatchObject({ status: "done", verdict: "FAIL" });
  // As the job leaves it, before its verdict is copied.
  await ctx.db.audit.updateMany({ where, data: { verdict: null, version: { increment: 1 } } });
  expect(await resumed()).toMatchObject({ verdict: "FAIL", counts: { flags: 1 } });
});
