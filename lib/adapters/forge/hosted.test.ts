import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { inspect } from "node:util";
import { afterAll, afterEach, expect, onTestFinished, test, vi } from "vitest";
import { BRANCH, hostedSubject, openPullRequest, pullRequestFor } from "@/testing/forge-contract/subject";
import { startGitHubDouble } from "@/testing/github-double";
import { isForgeBusy } from "./errors";
import { checkAccess, gitLogin, hostedForge } from "./hosted";

const github = await startGitHubDouble();
afterAll(() => github.stop());
afterEach(() => {
  github.clearFaults();
  vi.restoreAllMocks();
});

const HASTE = { timeLimitMs: 30_000, pausesMs: [1, 1, 1], longestWaitMs: 3000 };
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

async function newSubject(credential) {
  const subject = await hostedSubject(github);
  const hosted = { ...subject.repository.hosted, ...(credential && { credential }) };
  return { ...subject, hosted, forge: hostedForge(hosted, HASTE) };
}

async function startServer(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test.each([
  ["a 502", { status: 502 }],
  ["a 502 after the write", { loseReply: 502 }],
  ["a dropped connection", { loseReply: true }],
  ["half a reply", { loseReply: "half" }],
  ["a secondary rate limit", { rateLimit: { kind: "secondary", seconds: 0 } }],
])("each write happens once, though every kind of request first meets %s", async (_name, effect) => {
  const { forge, repository } = await newSubject(github.access.appCredential());
  const patient = hostedForge(
    { ...repository.hosted, credential: github.access.appCredential() },
    { ...HASTE, pausesMs: Array(8).fill(1) },
  );
  const met = new Set();
  github.fault({ ...effect, times: 100, when: ({ line }) => !met.has(line) && met.add(line) });

  const { number, headCommit } = await openPullRequest({ forge: patient, repository });
  await patient.ensurePullRequestComment(number, "refusals", "One");
  await patient.ensurePullRequestComment(number, "refusals", "Two");
  await patient.ensureStatus(headCommit, { state: "failure", description: "Refused" });
  const issue = await patient.ensureIssue({ title: "Flaky", body: "", labels: ["a"], marker: "m" });
  await patient.ensureLabels(issue, { add: "b", remove: ["a"] });

  const writes = [...met].filter((line) => !line.startsWith("GET")).join("\n");
  for (const place of ["pulls", "comments", "statuses", "issues", "labels"]) expect(writes).toContain(`/${place}`);
  expect(await forge.getPullRequest(number)).toMatchObject({ state: "open" });
  expect(await repository.pullRequests()).toHaveLength(1);
  expect(await repository.comments(number)).toEqual([{ author: "winnow[bot]", body: expect.stringMatching(/Two$/) }]);
  expect(await repository.statuses(headCommit)).toHaveLength(1);
  expect(await repository.issues()).toMatchObject([{ labels: ["b"] }]);
});

test("a write that lands after the look for it leaves one pull request and one comment", async () => {
  const { forge, repository } = await newSubject();
  await repository.commit({ a: "1" }, { branch: BRANCH });
  github.fault({ when: /^POST .*pulls$/, before: () => forge.ensurePullRequest(pullRequestFor("a")) });
  github.fault({ when: /^POST .*comments$/, before: () => forge.ensurePullRequestComment(1, "m", "Old") });
  expect(await forge.ensurePullRequest(pullRequestFor("a"))).toMatchObject({ number: 1 });
  await forge.ensurePullRequestComment(1, "m", "New");
  expect(await repository.pullRequests()).toHaveLength(1);
  expect(await repository.comments(1)).toMatchObject([{ body: expect.stringMatching(/New$/) }]);
});

test("a short rate limit is waited out, and a long one says when to come back", async () => {
  const { forge, name } = await newSubject();
  const start = Date.now();
  github.fault({ when: /pulls/, rateLimit: { kind: "secondary", seconds: 1 } });
  expect(await forge.getPullRequest(1)).toBeNull();
  expect(Date.now() - start).toBeGreaterThanOrEqual(990);

  for (const [effect, seconds] of [
    [{ rateLimit: { kind: "primary", seconds: 900 } }, 900],
    [{ rateLimit: { kind: "primary", seconds: 900 }, status: 429 }, 900],
    [{ rateLimit: { kind: "secondary", seconds: 120 } }, 120],
    [{ rateLimit: { kind: "secondary" } }, 60],
    [{ status: 429 }, 60],
  ]) {
    const fault = github.fault({ when: /issues/, times: 9, ...effect });
    const asked = Date.now();
    const error = await failureOf(forge.getIssue({ repository: name, number: 1 }));
    expect([isForgeBusy(error), fault.hits]).toEqual([true, 1]);
    expect(error.retryAt - asked).toBeGreaterThanOrEqual(seconds * 1000);
    expect(error.retryAt - Date.now()).toBeLessThanOrEqual((seconds + 1) * 1000);
    github.clearFaults();
  }
});

test.each([
  ["https://github.com", "https://api.github.com"],
  ["https://shop.ghe.com", "https://api.shop.ghe.com"],
])("%s is asked at %s, and not at all during a rate limit", async (siteUrl, apiUrl) => {
  const limited = () =>
    Response.json({ message: "secondary rate limit" }, { status: 403, headers: { "retry-after": "90" } });
  const fetch = vi.spyOn(globalThis, "fetch").mockImplementation(async () => limited());
  const forge = hostedForge({
    forge: "github",
    siteUrl,
    repository: "shop/specs",
    credential: { kind: "token", token: "t" },
  });
  for (const number of [1, 2]) expect(isForgeBusy(await failureOf(forge.getPullRequest(number)))).toBe(true);
  expect(fetch.mock.calls).toMatchObject([
    [`${apiUrl}/repos/shop/specs/pulls/1`, { headers: { "x-github-api-version": "2022-11-28" } }],
  ]);
  expect(forge.pullRequestNumberOf(`${siteUrl}/Shop/Specs/pull/12/files?w=1`)).toBe(12);
  expect(forge.pullRequestNumberOf(`${siteUrl}.example/shop/specs/pull/12`)).toBeNull();
});

test("an App's token is kept until it nears its end, and replaced if it is revoked", async () => {
  const { forge, hosted } = await newSubject(github.access.appCredential());
  const { password } = await gitLogin(hosted);
  expect(await gitLogin(hosted)).toEqual({ username: "x-access-token", password });

  github.access.revoke(password);
  github.access.installationTokenSeconds = 600;
  onTestFinished(() => void Object.assign(github.access, { installationTokenSeconds: 3600 }));
  expect(await forge.getPullRequest(1)).toBeNull();
  expect(new Set([password, (await gitLogin(hosted)).password, (await gitLogin(hosted)).password]).size).toBe(3);
});

test("every failure has a plain cause, without the credential, and nothing is logged", async () => {
  const logs = ["log", "info", "warn", "error"].map((level) => vi.spyOn(console, level));
  const { hosted } = await newSubject();
  const app = github.access.appCredential();
  const otherKey = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({
    type: "pkcs1",
    format: "pem",
  });
  const answering = async (status, type) => ({
    siteUrl: await startServer(({ headers }, response) =>
      response
        .writeHead(status, { "content-type": type, deprecation: "true" })
        .end(JSON.stringify({ message: `Got ${headers.authorization}` })),
    ),
  });
  const dropping = { siteUrl: await startServer((request) => request.socket.destroy()) };

  for (const [change, cause] of [
    [await answering(403, "application/json"), /refused the request \(403: Got token \[hidden\]\)/],
    [{ ...(await answering(403, "application/json")), credential: app }, /Got bearer \[hidden\]/],
    [await answering(500, "application/json"), /failed to answer \(500/],
    [await answering(200, "text/html"), /does not answer as GitHub does/],
    [dropping, /could not be reached/],
    [{ credential: { kind: "token", token: `${github.token}\nx` } }, /character that no token has/],
    [{ credential: { ...app, privateKey: app.privateKey.slice(0, 300) } }, /private key cannot be read/],
    [{ credential: { ...app, privateKey: otherKey } }, /did not accept the credential/],
    [{ credential: { ...app, appId: "7" } }, /did not accept the credential/],
    [{ credential: app, forge: "gitea" }, /Only GitHub has Apps/],
    [{ repository: "../user" }, /not of the form owner\/name/],
  ]) {
    const error = await failureOf(checkAccess({ ...hosted, ...change }));
    expect(error.message).toMatch(cause);
    expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/ghp_|ghs_|eyJ|PRIVATE KEY/);
  }
  for (const log of logs) expect(log).not.toHaveBeenCalled();
});

test("a silent or failing forge is given up on, and is not taken for one that has no such issue", async () => {
  const { forge, hosted, name } = await newSubject();
  const siteUrl = await startServer((_request, response) => response.writeHead(200).write("["));
  const silent = hostedForge({ ...hosted, siteUrl }, { ...HASTE, timeLimitMs: 50 });
  await expect(silent.findIssues(name, "x")).rejects.toThrow("no reply came within 0.05 seconds");

  const fault = github.fault({ when: /issues/, status: 503, times: 9 });
  await expect(forge.getIssue({ repository: name, number: 1 })).rejects.toThrow("failed to answer (503");
  expect(fault.hits).toBe(4);
});
