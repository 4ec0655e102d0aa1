import { createHmac } from "node:crypto";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { checkNotedPullRequest } from "@/lib/services/delivery/watch";
import { getIncomingWebhook, revealWebhookSecret, rotateWebhookSecret } from "@/lib/services/incoming-webhook/secret";
import { shareRuntime } from "@/lib/services/shared-runtime";
import { connectWorkspace } from "@/lib/services/workspaces/connect";
import { enterWorkspace } from "@/lib/services/workspaces/enter";
import { startGitHubDouble } from "@/testing/github-double";
import { installationForFile } from "@/testing/installation-for-file";
import { ORCHESTRATION_FILES, openShop, SPECS_FILES, TASK, writtenEvents } from "@/testing/shop";
import { Team } from "@/testing/team";
import { POST } from "./[slug]/route";

const winnow = await installationForFile();
const { owner, runtime } = winnow;
shareRuntime(runtime);
const github = await startGitHubDouble();
afterAll(github.stop);

const specs = await github.createRepository("shop/specs", { from: winnow.repository(SPECS_FILES).location });
const logs = winnow.repository(ORCHESTRATION_FILES);
const repositories = [
  { role: "specs", location: specs.cloneUrl, forge: "github", credential: specs.hosted.credential },
  { role: "orchestration", location: logs.location },
];
const ctx = await enterWorkspace(owner, (await connectWorkspace(owner, { name: "Shop", repositories })).slug);
let secret = await rotateWebhookSecret(ctx);

const jobs = vi.spyOn(runtime.jobs, "send");
beforeEach(() => void jobs.mockClear());
const queued = () => jobs.mock.calls.map(([queue]) => queue);

const sign = (body, key = secret) => `sha256=${createHmac("sha256", key).update(body).digest("hex")}`;
const about = (more, name = "Shop/Specs") => JSON.stringify({ repository: { full_name: name }, ...more });
const PUSH = about({ ref: "refs/heads/main" });

async function deliver(event, body, { slug = "shop", signature = sign(body) } = {}) {
  const headers = { "x-github-event": event, "x-hub-signature-256": signature };
  const request = new Request("http://localhost/", { method: "POST", headers, body });
  const response = await POST(request, { params: Promise.resolve({ slug }) });
  return { status: response.status, ...(await response.json()) };
}

test("a forged delivery gets the reply of an unknown workspace, and leaves no trace", async () => {
  const { slug: secretless } = (await openShop(winnow)).ctx.workspace;
  jobs.mockClear();
  const refusal = await deliver("push", PUSH, { slug: "nowhere" });
  expect(refusal.status).toBe(401);
  for (const forged of [
    { signature: "" },
    { signature: sign(PUSH, "a guess") },
    { signature: sign(PUSH, "") },
    { signature: sign(`${PUSH} `) },
    { signature: sign(PUSH).slice(0, -2) },
    { signature: sign(PUSH).replace("sha256", "sha1") },
    { slug: secretless, signature: sign(PUSH, "") },
    { slug: "\0" },
  ])
    expect(await deliver("push", PUSH, forged), JSON.stringify(forged)).toEqual(refusal);
  expect(queued()).toEqual([]);
  expect((await getIncomingWebhook(ctx)).last).toBeNull();
});

test("a push to the default branch asks for a scan, as JSON or as either forge's form", async () => {
  const form = new URLSearchParams({ payload: PUSH }).toString();
  expect(await deliver("push", PUSH)).toEqual({ status: 200, result: "queued" });
  expect(await deliver("push", form)).toEqual({ status: 200, result: "queued" });
  expect(await deliver("push", form, { signature: sign(PUSH) })).toEqual({ status: 200, result: "queued" });
  expect(queued()).toEqual(["scan", "scan", "scan"]);
  expect(await runtime.db.activity.findFirst({ where: { actorType: "webhook" } })).toMatchObject({
    actorName: "GitHub",
    summary: "Reported a push to main of shop/specs",
  });
});

test.each([
  ["ping", "{}", { status: 200, result: "pong" }],
  ["push", about({ ref: "refs/tags/main" }), { status: 200, result: "ignored" }],
  ["push", about({ ref: "refs/heads/main" }, "shop/other"), { status: 200, result: "ignored" }],
  ["pull_request", about({ pull_request: { number: "1; 2" } }), { status: 200, result: "ignored" }],
  ["issue_comment", about({ pull_request: { number: 1 } }), { status: 200, result: "ignored" }],
  ["push", "[", { status: 400 }],
  ["", PUSH, { status: 400 }],
])("%j with %s queues nothing", async (event, body, reply) => {
  expect(await deliver(event, body)).toMatchObject(reply);
  expect(queued()).toEqual([]);
});

test("a delivery over the limit is refused", async () => {
  expect((await deliver("push", PUSH.padEnd(5 * 1024 * 1024 + 1))).error.message).toContain("limit of 5 MB");
});

test("only the forge is believed about a merge, and its event is written once in any order of deliveries", async () => {
  const team = new Team(winnow, ctx, specs, logs);
  await team.draft({ task: TASK });
  await team.deliver();
  const [{ number }] = await specs.pullRequests();
  async function stateAfter(event, body) {
    jobs.mockClear();
    await deliver(event, body);
    const noted = jobs.mock.calls.filter(([queue]) => queue === "pull_request");
    expect(noted).toHaveLength(1);
    await checkNotedPullRequest(runtime, noted[0][1]);
    return (await team.work()).state;
  }
  const [opened, merged] = [false, true].map((isMerged) => about({ pull_request: { number, merged: isMerged } }));

  expect(await stateAfter("pull_request", merged)).toBe("pr_open");
  expect(await stateAfter("push", PUSH)).toBe("pr_open");
  await specs.merge(number);
  for (const body of [opened, merged, merged, opened]) expect(await stateAfter("pull_request", body)).toBe("emitted");
  expect(writtenEvents(team).filter((type) => type === "regression_suite_curated")).toHaveLength(1);
});

test("admins alone see the secret, which is stored encrypted, and rotating it ends the old one", async () => {
  const [admin, reviewer] = [await winnow.member(ctx, "admin"), await winnow.member(ctx, "reviewer")];
  for (const use of [getIncomingWebhook, revealWebhookSecret, rotateWebhookSecret])
    await expect(use(reviewer)).rejects.toMatchObject({ code: "forbidden" });
  expect(await revealWebhookSecret(admin)).toBe(secret);
  expect(JSON.stringify(await runtime.db.incomingWebhook.findMany())).not.toContain(secret);
  expect(await getIncomingWebhook({ ...admin, secret: "another" })).toMatchObject({ secret: "unreadable" });

  const old = secret;
  secret = await rotateWebhookSecret(admin);
  expect(await deliver("ping", "{}", { signature: sign("{}", old) })).toMatchObject({ status: 401 });
  await deliver("ping", "{}");
  expect(await getIncomingWebhook(admin)).toEqual({
    url: "http://localhost:3000/api/webhooks/shop",
    secret: "stored",
    last: { at: runtime.now(), event: "ping" },
  });
});
