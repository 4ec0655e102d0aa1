import { callAction, formOf, listActions, listPages, listRoutes } from "./support/app-surface";
import { diagnoseFlakyTest } from "./support/diagnosis";
import { act, confirm, expect, test } from "./support/fixtures";
import { git } from "./support/git";
import { startPlan } from "./support/harness";
import { approveAndOpenPullRequest, decideAll, startPass } from "./support/review";
import { approvePlan, uploadPlan } from "./support/task-plan";
import { createToken } from "./support/tokens";

const PUBLIC = /^\/(?:sign-in|api\/(?:auth|health|ready|webhooks|v1\/openapi))/;
const OWN_ACCOUNT_ACTIONS = [
  "updateProfileAction",
  "changePasswordAction",
  "connectProviderAction",
  "disconnectProviderAction",
];
const PUBLIC_ACTIONS = ["passwordSignInAction", "linkSignInAction", "providerSignInAction", "signOutAction"];
/** Words that only someone who can read the demo should ever receive. */
const WORKSPACE_DATA = /Larkspur|larkspur\/|nearest first|Curate the regression/;
const VERIFIED = { repository: "larkspur/wallet", source: "branch", subject: "main" };

/** Calls that would work for the owner. An action that is missing here fails the test. */
function callsFor({ specs, pullUrl, head }) {
  const repository = { role: "specs", location: specs };
  const inDemo = {
    startScanAction: [],
    cancelScanAction: [],
    removeWorkspaceAction: [],
    retryAction: ["any"],
    bringBackAction: ["any"],
    bringBackFindingAction: ["any"],
    rejectFindingAction: ["any", formOf({})],
    planFindingsAction: [["any"]],
    previewTargetsAction: ["larkspur/wallet", "test"],
    draftHarnessPlanAction: [formOf({ repository: "larkspur/wallet" })],
    termsFormAction: [0],
    startQuarantineAction: [0, { reason: "Slow", fixBy: new Date().toISOString().slice(0, 10) }],
    changeQuarantineAction: ["any", {}],
    liftAction: ["any", formOf({ reason: "A mistake" })],
    returnAction: ["any"],
    turnOnPullAction: ["larkspur/api", formOf({ pattern: "*" })],
    turnOffPullAction: ["larkspur/api"],
    pullNowAction: ["larkspur/api"],
    restoreEntryAction: ["any"],
    setAsideAction: ["any"],
    revokeTokenAction: ["any"],
    removeMemberAction: ["any"],
    renewLinkAction: ["any"],
    changeRoleAction: ["any", "admin"],
    giveRoleAction: ["any", formOf({ role: "admin" })],
    addAllowRuleAction: [formOf({ kind: "domain", value: "example.com", role: "admin" })],
    removeAllowRuleAction: ["any"],
    consolidateAction: ["", formOf({ keep: "0" })],
    draftPassAction: [formOf({ task: "" })],
    draftTaskPlanAction: [formOf({ repository: "larkspur/wallet", path: "plan.yaml" })],
    draftRemovalAction: [0, formOf({ reason: "Mole" })],
    reviewAction: [2, { type: "decline", reason: "" }],
    emitAction: [pullUrl],
    followPullRequestAction: [formOf({ url: pullUrl })],
    mergeAction: [2, formOf({ method: "merge", headCommit: head })],
    closeAction: [2],
    deleteRunAction: [1],
    changeRepositoriesAction: ["", { repositories: [repository] }],
    inspectChangeAction: [repository, []],
    revealWebhookSecretAction: [],
    rotateWebhookSecretAction: [],
    addMemberAction: [formOf({ name: "Mole", email: "mole@example.com", role: "admin" })],
    createTokenAction: [formOf({ name: "Mole", scopes: "read" })],
    addEndpointAction: [formOf({ url: pullUrl, format: "json", topics: "events" })],
    testEndpointAction: ["any"],
    pauseEndpointAction: ["any", true],
    removeEndpointAction: ["any"],
    retrySendAction: ["any"],
    enableCommandsAction: ["larkspur/specs", formOf({ timeLimitMinutes: "5" })],
    disableCommandsAction: ["larkspur/api"],
    emptyCacheAction: ["larkspur/api"],
    addAgentAction: [formOf({ name: "mole", command: "true", roles: "edit", timeLimitMinutes: "5" })],
    changeAgentAction: ["any", formOf({ command: "true", roles: "edit", timeLimitMinutes: "5" })],
    removeAgentAction: ["any"],
    answerRunAction: [3, { question: 1, answer: { choice: "resume" } }],
    cancelRunAction: [3],
    startDispatchAction: [4],
    continueDispatchAction: [4, 1, "exceed"],
    cancelDispatchAction: [4],
    archiveGotchaAction: ["any"],
    restoreGotchaAction: ["any"],
    diagnoseAction: [0],
    diagnoseTogetherAction: [[0, 1]],
    cancelDiagnosisAction: ["any"],
    approveDiagnosisAction: ["any"],
    diagnoseOnDefaultBranchAction: ["any"],
    bisectAction: ["any"],
    pickCauseAction: [0, formOf({ cause: "other" })],
    startAuditAction: [formOf({ repository: "larkspur/wallet", source: "range", base: "main~1" })],
    setAuditModeAction: ["binding"],
    matchAction: [1, "any", null],
    unmatchAction: [1, "any"],
    searchMatchesAction: [1, "any", "pass"],
    classPassageAction: [1, "any", "grader-bug"],
    classFlowAction: [1, "any", "manual-only"],
    setBugStatusAction: [1, "any", "invalid"],
    fileBugIssueAction: [1, "any"],
    waiveAction: [1, "any", formOf({ reason: "Mole" })],
    withdrawWaiverAction: [1, "any"],
    setBaselineAction: [1, "any", formOf({})],
    runAuditChecksAction: [1],
    approveAuditChecksAction: [1, "any"],
    refreshAuditAction: [1],
    cancelAuditAction: [1],
    proposeReopeningAction: [1],
    suggestRequestAction: [VERIFIED],
    importPastedPlanAction: ["any", []],
    importPlanAction: ["FEAT-2026-0101", []],
    startVerificationAction: [{ ...VERIFIED, request: "any" }],
    runVerificationAgainAction: [1],
    approveVerificationAction: [1, "any"],
    cancelVerificationAction: [1],
    declareFixAction: [1],
    endWithoutFixAction: [1],
    judgeScenarioAction: [1, "any", true, ""],
    addProbesAction: [1, "any"],
    postReportAction: [1],
    setSettingAction: ["scan_budget_plans", formOf({ value: "1" })],
    unsetSettingAction: ["scan_budget_plans"],
  };
  return {
    ...Object.fromEntries(Object.entries(inDemo).map(([name, args]) => [name, ["demo", ...args]])),
    inspectRepositoryAction: [repository],
    connectWorkspaceAction: [{ name: "Mole", repositories: [repository] }],
    resetDemoAction: [],
    connectProviderAction: ["github"],
    disconnectProviderAction: ["any"],
    updateProfileAction: [formOf({ name: "Mole", email: "mole@example.com" })],
    changePasswordAction: [formOf({ password: "a long enough phrase" })],
  };
}

test("every page, route and server action keeps strangers, outsiders and viewers to what is theirs", async ({
  page,
  demo,
  member,
  owner,
  playwright,
  server,
}) => {
  await startPass(page);
  await decideAll(page, "Accept");
  await approveAndOpenPullRequest(page);
  const calls = callsFor({
    specs: demo.specs,
    pullUrl: page.url(),
    head: await page.locator("[name=headCommit]").inputValue(),
  });
  await startPass(page, "");
  await startPlan(page, "demo", { repository: "larkspur/wallet", target: "no-such-test" });
  await page.waitForURL("**/proposals/3");
  const plan =
    "tasks:\n  - { id: T1, title: Notes, declared_files: [notes.md] }\n  - { id: T2, title: News, declared_files: [news.md] }\n";
  await uploadPlan(page, "demo", { repository: "larkspur/wallet", plan });
  await approvePlan(page);
  // Over its budget, the dispatch runs nothing and waits for an answer.
  await act(owner, "setSettingAction", "demo", ["demo", "run_budget_dispatches", formOf({ value: "1" })]);
  await act(owner, "startDispatchAction", "demo", ["demo", 4]);
  // A commit with no file has no checks to wait for.
  const emptyTree = git(demo.wallet, "hash-object", "-w", "-t", "tree", "/dev/null");
  git(demo.wallet, "branch", "bare", git(demo.wallet, "commit-tree", "-m", "Nothing", emptyTree));
  const request =
    "# QA REQUEST\n## Spec\nAny.\n## Required Verification\n- `true`\n### Evidence\n- true.log\n## Scope\n- Changed files: a.md\n- Summary: any\n";
  await act(owner, "startVerificationAction", "demo", ["demo", { ...VERIFIED, subject: "bare", request }]);
  await expect.poll(async () => (await owner.get("/w/demo/verifications/1/report")).status()).toBe(200);
  const idFrom = async (list, name) => {
    await page.goto(`/w/demo/${list}`);
    return (await page.getByRole("table").getByRole("link", { name }).first().getAttribute("href")).split("/").at(-1);
  };
  const ids = {
    diagnoses: await diagnoseFlakyTest(page),
    deliveries: await idFrom("deliveries", /Curate/),
    activity: await idFrom("activity?q=Connected", /Connected/),
    ledger: await idFrom("ledger", /XML/),
    features: "FEAT-2026-0101",
    tests: "nearby-stations-listed",
    issues: 41,
    config: "scan_budget_plans",
    candidates: await idFrom("candidates", /stations-xml-feed/),
    findings: await idFrom("candidates?in=code", /working test set-up/),
    export: "tests",
    "task-plans": 4,
  };
  const NAMED = { slug: "demo", feature: "FEAT-2026-0101", owner: "larkspur", repo: "api" };
  const pathOf = (pattern) =>
    pattern
      .replace("results/[id]", "results/0")
      .replace("v1/exemptions", "v1/exemptions?repository=larkspur/wallet")
      .replace(/\/evidence$/, "/evidence?path=true.log")
      .replace("[number]/handoff", "3/handoff")
      .replace(/\[number\]\/(dispatch|trace)/, "4/$1")
      .replace("code/[id]", `code/${ids.findings}`)
      .replace(/\[(\w+)\]/g, (_, name) => NAMED[name] ?? ids[pattern.split("/")[3]] ?? 1);

  await page.goto("/connect");
  await page.getByLabel("Name").fill("Elsewhere");
  await page.getByLabel("Specs repository", { exact: true }).fill(demo.orchestration);
  await page.getByLabel("Name").press("Enter");
  await page.waitForURL("**/w/elsewhere");
  const stranger = await playwright.request.newContext({
    baseURL: server.url,
    storageState: { cookies: [], origins: [] },
  });
  const outsider = (await member("Otto", "admin", "elsewhere")).request;
  const viewer = (await member("Vik", "viewer")).request;
  const readToken = await createToken(page, []);
  const workspace = await stranger.get("/api/v1/workspace", { headers: { authorization: `Bearer ${readToken}` } });
  ids.scans = (await workspace.json()).latest_scan.id;
  const record = async () => [
    await (await page.request.get("/w/demo/export/activity?actor=user")).text(),
    git(demo.specs, "show-ref"),
  ];
  const before = await record();

  const sessionRoutes = (wanted) =>
    listRoutes().flatMap(({ method, pattern }) => (method === wanted && pattern.startsWith("/w/") ? pattern : []));
  for (const path of sessionRoutes("POST").map(pathOf)) {
    const statusFor = async (request, headers = { origin: new URL(page.url()).origin }) =>
      (await request.post(path, { headers, data: "<testsuite/>" })).status();
    const statuses = await Promise.all([stranger, outsider, viewer].map((request) => statusFor(request)));
    expect([...statuses, await statusFor(page.request, {})], path).toEqual([401, 404, 403, 403]);
  }
  for (const path of [...listPages(), ...sessionRoutes("GET")].filter((pattern) => !PUBLIC.test(pattern)).map(pathOf)) {
    const [toStranger, toOutsider, toViewer] = await Promise.all(
      [stranger, outsider, viewer].map((request) => request.get(path)),
    );
    expect(toStranger.status() === 401 || new URL(toStranger.url()).pathname === "/sign-in", path).toBe(true);
    expect(toOutsider.status(), path).toBe(path.startsWith("/w/") ? 404 : 200);
    // The sign-in form repeats the path that the stranger asked for.
    expect((await toStranger.text()).replaceAll(path, "") + (await toOutsider.text()), path).not.toMatch(
      WORKSPACE_DATA,
    );
    expect(toViewer.status(), path).toBe(200);
    expect(await toViewer.text(), path).not.toMatch(/\bScript\b.*Never used|passwordHash|tokenHash/);
  }

  for (const { method, pattern } of listRoutes().filter(
    (route) => !PUBLIC.test(route.pattern) && !route.pattern.startsWith("/w/"),
  )) {
    const statusFor = async (request, headers) => (await request.fetch(pathOf(pattern), { method, headers })).status();
    expect(await statusFor(stranger, { authorization: "Bearer winnow_guess" }), pattern).toBe(401);
    expect(await statusFor(page.request), `${pattern} with a cookie`).toBe(401);
    expect(await statusFor(stranger, { authorization: `Bearer ${readToken}` }), pattern).toBe(
      method === "GET" ? 200 : 403,
    );
  }

  for (const { id, name, pattern } of listActions().filter((action) => !PUBLIC_ACTIONS.includes(action.name))) {
    expect(calls, "every action has a call").toHaveProperty(name);
    const replyTo = (request) => callAction(request, pathOf(pattern), id, calls[name]);
    expect(await replyTo(stranger), name).toContain("You are signed out");
    if (OWN_ACCOUNT_ACTIONS.includes(name)) continue;
    expect(await replyTo(outsider), name).toMatch(
      /"ok":false,"message":"(?:That workspace was not found|Only the owner)/,
    );
    expect(await replyTo(viewer), name).toMatch(/"(?:message|refusal)":"(?:You are a viewer here|Only the owner)/);
  }
  expect(await record()).toEqual(before);
  await stranger.dispose();

  await page.goto("/w/elsewhere/settings");
  await confirm(page, "Remove this workspace");
  await page.waitForURL("**/w/demo");
});
