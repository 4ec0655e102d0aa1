import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { evidenceOf } from "@/lib/engines/verification/report";
import { issuesOf } from "@/lib/engines/verification/verdict";
import { commandLineOf } from "@/lib/formats/command-line";
import { validatorFor } from "@/lib/formats/schema";
import notificationSchema from "@/schemas/notification.schema.json";
import { installationForFile } from "@/testing/installation-for-file";
import { openShop } from "@/testing/shop";
import { addAgent } from "../agents/settings";
import { disableCommands, enableCommands } from "../commands/settings";
import { exportTable } from "../export";
import { getLocalPullRequest } from "../local-forge/threads";
import { payloadOfEntry } from "../notifications/compose";
import { readTableQuery } from "../table";
import { getOverview } from "../workspaces/overview";
import { forgeOf, requireRepository } from "../workspaces/repositories";
import { fitEvidence, readEvidence } from "./evidence";
import { importPlan, listImportablePlans } from "./import-plan";
import { runVerification } from "./job/run";
import { exportReport, postReport } from "./report";
import { runVerificationAgain, startVerification } from "./start";
import { addProbes, approveVerification, cancelVerification, declareFix, endWithoutFix, judgeScenario } from "./steer";
import { requireVerification } from "./store";
import { findSubject } from "./subject";
import { listVerificationChoices, suggestRequest } from "./suggest";
import { viewVerification } from "./view";

const winnow = await installationForFile();

const scenario = (id, run, rest = {}) => ({ id, steps: [{ run, expect: { exit: 0 } }], ...rest });
const requestOf = (...scenarios) =>
  `# QA REQUEST\n\n## Spec\nThe lamp is lit.\n\n## Required Verification\n\`\`\`yaml\n${JSON.stringify({ scenarios })}\n\`\`\`\n\n## Scope\n- Changed files:\n  - lamp.sh\n- Summary: a lamp\n`;
const LIT = scenario("lit", "grep -q on lamp.sh", { source: "self-authored" });
const THERE = scenario("there", "test -f lamp.sh");
const BRANCH = { source: "branch", subject: "lamp" };

async function open(files = {}) {
  const code = winnow.repository({ "lamp.sh": "", ...files });
  const head = code.commit({ "lamp.sh": "echo off\n" }, { branch: "lamp", message: "Add a lamp" });
  const ctx = await winnow.connect({ code });
  const repository = await requireRepository(ctx, "code");
  await enableCommands(ctx, repository.name, {});
  const work = async (number = 1, runtime = ctx) => {
    await runVerification(runtime, (await requireVerification(ctx, number)).id);
    return viewVerification(ctx, number);
  };
  const start = (request, rest = {}) => startVerification(ctx, { ...BRANCH, request, ...rest });
  const pull = () =>
    forgeOf(ctx, repository).ensurePullRequest({
      branch: "lamp",
      baseBranch: "main",
      title: "Lamp",
      body: "m",
      marker: "m",
    });
  const agent = (role, script) =>
    addAgent(ctx, { name: role, roles: [role], command: commandLineOf(["sh", "-c", script]) });
  return { code, head, ctx, repository, work, start, pull, agent };
}
const answering = (report) => `printf %s '${JSON.stringify(report)}'`;

test("a start that cannot work is refused with its cause, and stores nothing", async () => {
  const { code, ctx, repository, start } = await open({ Procfile: "web: ./serve\n" });
  const good = requestOf(THERE);
  await expect(start(`\n${requestOf({ id: "a", steps: [] })}`)).rejects.toThrow(/^Line 9 of the request: .*no steps/);
  await expect(start(good, { subject: "lamp~1" })).rejects.toThrow('no branch "lamp~1"');
  await expect(start(good, { source: "pull_request", subject: "7" })).rejects.toThrow("not found");
  await expect(start(good, { fixer: "agent" })).rejects.toThrow("has the fix role");
  await expect(startVerification(await winnow.member(ctx, "viewer"), {})).rejects.toThrow("reviewer role");
  await expect(startVerification({ ...ctx, grant: { scopes: ["draft"] } }, {})).rejects.toThrow('"verify" scope');
  await disableCommands(ctx, repository.name);
  await expect(start(good)).rejects.toThrow("Commands are off");
  expect(await ctx.db.verification.count({ where: { workspaceId: ctx.workspace.id } })).toBe(0);

  code.commit({ "qa.md": good }, { branch: "lamp", message: "Ask" });
  expect(await suggestRequest(ctx, BRANCH)).toEqual({
    ...{ changedFiles: ["lamp.sh", "qa.md"], summary: "Add a lamp; Ask", start: "./serve" },
    request: { path: "qa.md", text: good },
  });
});

test("agent commands probe, diagnose and fix on the cycle's own branch, and the report is one comment", async () => {
  const { code, head, ctx, work, start, pull, agent } = await open({ Makefile: "test:\n\t@cat lamp.sh\n" });
  await agent("review", answering({ scenarios: [{ ...LIT, category: "boundary" }] }));
  await agent("diagnose", answering({ file: "lamp.sh", cause: "It is off." }));
  await agent("fix", "echo 'echo on' > lamp.sh");
  const { number: pullRequest } = await pull();
  await start(requestOf(THERE), { wantsProbes: true });
  const { state, cycleBranch, ...view } = await work();
  expect(view).toMatchObject({ status: "done", error: null, verdict: "APPROVE", counts: { failed: 0, fixes: 1 } });
  expect([code.head("lamp"), code.read("lamp.sh", cycleBranch)]).toEqual([head, "echo on\n"]);
  for (const { path } of evidenceOf(state))
    expect((await readEvidence(ctx, 1, path)).content.length).toBeGreaterThan(0);
  expect((await listVerificationChoices(ctx))[0]).toMatchObject({
    checks: ["make test"],
    branches: expect.not.arrayContaining([cycleBranch]),
  });

  await postReport(ctx, 1);
  await postReport(ctx, 1);
  const { comments } = await getLocalPullRequest(ctx, pullRequest);
  expect(comments).toMatchObject([{ body: expect.stringContaining(`only on \`${cycleBranch}\``) }]);
  expect(await exportReport(ctx, 1)).toContain("APPROVE");
  expect(await text(exportTable(ctx, "verifications", readTableQuery({})))).toContain(",APPROVE,");

  winnow.advanceClock(60_000);
  expect((await work()).state).toEqual(state);
  await expect(cancelVerification(ctx, 1)).rejects.toThrow("already ended");
});

test("a person fixes while it waits, adds a probe, and ends it when that fails", async () => {
  const { code, head, ctx, work, start } = await open();
  await start(requestOf(LIT));
  const { cycleBranch, ...waiting } = await work();
  expect([waiting.status, waiting.waitingFor, code.head(cycleBranch)]).toEqual(["waiting", "fix", head]);
  expect((await getOverview(ctx)).verifications).toMatchObject([{ number: 1 }]);
  const entry = await ctx.db.activity.findFirst({
    where: { workspaceId: ctx.workspace.id, action: "verification.waiting" },
  });
  expect(validatorFor(notificationSchema)(await payloadOfEntry(ctx, entry))).toEqual([]);

  await expect(declareFix(ctx, 1)).rejects.toThrow("no new commit");
  await expect(runVerificationAgain(ctx, 1)).rejects.toThrow("under way");
  await expect(addProbes(ctx, 1, JSON.stringify([LIT]))).rejects.toThrow("Line 1 of the probes: There is already");
  await addProbes(ctx, 1, JSON.stringify([scenario("bright", "grep -q bright lamp.sh")]));
  code.commit({ "lamp.sh": "echo on\n" }, { branch: cycleBranch });
  await declareFix(ctx, 1);
  expect((await work()).state.fixes).toMatchObject([
    { by: "Olga Owner", outcome: "kept" },
    { diagnosis: { scenario: "bright" } },
  ]);
  await endWithoutFix(ctx, 1);
  expect(await work()).toMatchObject({ status: "done", verdict: "REQUEST_CHANGES", waitingFor: null });

  expect((await addProbes(ctx, 1, JSON.stringify([THERE]))).number).toBe(2);
  expect(JSON.parse((await requireVerification(ctx, 2)).probes).map(({ id }) => id)).toEqual(["bright", "there"]);
});

test("a reviewer judges prose, and an agent command's useless probes are only a note", async () => {
  const { ctx, work, start, agent } = await open();
  await agent("review", answering({ scenarios: [{ id: "web", steps: [{ http: "GET /", expect: { status: 200 } }] }] }));
  const prose = { id: "glow", steps: [{ run: "cat lamp.sh" }], expected: "It glows.", needs_judging: true };
  await start(requestOf(prose), { wantsProbes: true });
  expect(await work()).toMatchObject({ status: "waiting", waitingFor: "judgement", verdict: null });
  await expect(judgeScenario(ctx, 1, { scenario: "other", hasPassed: true })).rejects.toThrow("needs no judgement");
  await judgeScenario(ctx, 1, { scenario: "glow", hasPassed: true });
  const { verdict, state } = await work();
  expect([verdict, issuesOf(state)]).toMatchObject([
    "COMMENT",
    [{ message: expect.stringContaining("starts no app") }],
  ]);
});

test("a commit on no branch waits for an admin, and is never pushed to one", async () => {
  const { code, head, ctx, work, start } = await open();
  await start(requestOf(LIT));
  code.git("push", "origin", ":lamp");
  expect(await work()).toMatchObject({ status: "needs_approval", state: null });
  await expect(approveVerification(await winnow.member(ctx, "reviewer"), 1, head)).rejects.toThrow("admin role");
  await expect(approveVerification(ctx, 1, code.head())).rejects.toThrow("that commit");
  await approveVerification(ctx, 1, head);
  expect(await work()).toMatchObject({ verdict: "REQUEST_CHANGES", state: { exit: { reason: "no-fixer" } } });
  expect(code.branches()).toEqual(["main"]);
});

test("a stopped or killed job goes on from its phase, and a cancelled one ends its command", async () => {
  const { ctx, work, start } = await open();
  const [pid, gate] = ["pid", "gate"].map((name) => join(winnow.folder, name));
  const request = requestOf(
    scenario("slow", `test -f ${gate} || { echo $$ > ${pid}; exec sleep 60; }`, { source: "self-authored" }),
  );
  const begun = async (number, runtime) => {
    writeFileSync(pid, "");
    const ended = work(number, runtime);
    await expect.poll(() => readFileSync(pid, "utf8"), { timeout: 30_000 }).not.toBe("");
    return { ended };
  };
  await start(request);
  const closing = new AbortController();
  const first = await begun(1, { ...ctx, closing: closing.signal });
  expect((await viewVerification(ctx, 1)).progress).toBe("Scenario 1 of 1: slow");
  closing.abort();
  const stopped = await first.ended;
  expect(stopped).toMatchObject({ status: "queued", phase: "ADVERSARIAL E2E", state: { results: [] } });

  await start(request);
  const second = await begun(2);
  await cancelVerification(ctx, 2);
  expect(await second.ended).toMatchObject({ status: "cancelled", verdict: null, state: { phase: "CLEANUP" } });
  expect(existsSync(`/proc/${readFileSync(pid, "utf8").trim()}`)).toBe(false);

  // As a killed worker leaves its row.
  const data = { status: "running", leaseUntil: new Date(ctx.now().getTime() + 1000) };
  await ctx.db.verification.update({ where: { id: (await requireVerification(ctx, 1)).id }, data });
  writeFileSync(gate, "");
  expect((await work()).status).toBe("running");
  winnow.advanceClock(2000);
  const { verdict, state } = await work();
  expect([verdict, state.phases.slice(0, 3)]).toEqual(["APPROVE", stopped.state.phases.slice(0, 3)]);
});

test("a delivered proposal is a subject, and a plan's commands become scenarios", async () => {
  const team = await openShop(winnow);
  const { ctx } = team;
  await team.scan();
  const [{ id }] = await listImportablePlans(ctx);
  const [first] = await importPlan(ctx, id);
  expect(first).toMatchObject({ needsJudging: true, steps: [{ kind: "run" }] });
  await team.draft();
  await expect(findSubject(ctx, { source: "proposal", subject: "1" })).rejects.toThrow(
    "no open or merged pull request",
  );
  await team.deliver();
  expect(await findSubject(ctx, { source: "proposal", subject: "#1" })).toMatchObject({
    proposalNumber: 1,
    pullRequest: 1,
  });
});

test("evidence is typed by its bytes, and cut to fit", () => {
  const png = Buffer.from("89504e470d0a1a0a".padEnd(600, "0"), "hex");
  const typeOf = (content, room = 1000) => fitEvidence(Buffer.from(content), room).mediaType;
  expect([typeOf("<svg onload=alert(1)>"), typeOf(png), typeOf(png, 200), typeOf([0, 255])]).toEqual([
    "text/plain; charset=utf-8",
    "image/png",
    "text/plain; charset=utf-8",
    "application/octet-stream",
  ]);
  const cut = fitEvidence(Buffer.from(`start${".".repeat(900)}end`), 200).content;
  expect([cut.length <= 200, cut.toString()]).toEqual([true, expect.stringMatching(/^start.*left out.*end$/s)]);
});
