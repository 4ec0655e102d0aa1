import { renameSync } from "node:fs";
import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { validatorFor } from "@/lib/formats/schema";
import schema from "@/schemas/notification.schema.json";
import { DAY_MS } from "@/testing/installation";
import { installationForFile } from "@/testing/installation-for-file";
import { startReceiver } from "@/testing/receiver";
import { CART, CART_LOG, DUPLICATE, ORPHAN, openShop, regressionFiled, SPECS_FILES, TASK } from "@/testing/shop";
import { recordActivity } from "../activity/record";
import { setSetting } from "../config/settings";
import { emitEvent } from "../delivery/emit";
import { queueDigests } from "./digest";
import { pruneNotifications, sendNext, wakeEndpoints } from "./dispatch";
import { addEndpoint, listEndpoints, pauseEndpoint, removeEndpoint } from "./endpoints";
import { listSends, retrySend, testEndpoint } from "./sends";

const winnow = await installationForFile();
const { runtime } = winnow;
const violationsOf = validatorFor(schema);

const openWorkspace = () => winnow.connect({ specs: winnow.repository(SPECS_FILES) });
const recordEvent = (ctx, entry = {}) =>
  recordActivity(ctx.db, ctx, { action: "event.restore_merged", summary: "Recorded", detail: { id: 1 }, ...entry });

async function listen(ctx, topics, format = "json") {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const { id, secret } = await addEndpoint(ctx, { url: receiver.url, format, topics });
  /** Sends all that is due, with three workers racing, and returns the bodies that arrived. */
  async function news() {
    const start = receiver.requests.length;
    for (let seen = -1; seen !== receiver.requests.length; ) {
      seen = receiver.requests.length;
      await Promise.all([1, 2, 3].map(() => sendNext(runtime, id)));
    }
    const bodies = receiver.requests.slice(start).map(({ body }) => JSON.parse(body));
    if (format === "json") expect(bodies.flatMap(violationsOf)).toEqual([]);
    return bodies;
  }
  return Object.assign(receiver, { id, secret, news });
}

describe("what is sent", () => {
  test("each event and each wait for a decision goes once, to those who asked for it", async () => {
    const team = await openShop(winnow, { specs: { CODEOWNERS: "* @shop/qa\n" } });
    await setSetting(team.ctx, "require_second_approver", true);
    const rita = await winnow.member(await team.reenter(), "reviewer", "Rita");
    const [events, decisions] = [await listen(team.ctx, ["events"]), await listen(team.ctx, ["decisions"])];
    const slack = await listen(team.ctx, ["decisions"], "slack");
    const stranger = await listen(await openWorkspace(), ["events", "decisions"]);
    const reasons = async () => (await decisions.news()).map(({ data }) => data.reason);

    await team.draft({ task: TASK });
    const url = `http://localhost:3000/w/${team.ctx.workspace.slug}/proposals/1`;
    expect(await decisions.news()).toMatchObject([
      { data: { reason: "drafted", suggested_owners: ["@shop/qa"], url } },
    ]);
    const [{ blocks }] = await slack.news();
    expect(blocks[0].text.text).toContain(`<${url}|Proposal #1 is ready for review`);
    expect(blocks[0].text.text).toContain("Suggested owners: @shop/qa");

    await team.deliver();
    await team.approve(rita);
    team.orchestration.append(CART_LOG, regressionFiled(ORPHAN));
    await team.work();
    expect(await reasons()).toEqual(["second_approval", "stale"]);

    await team.deliver();
    await team.approve(rita);
    renameSync(team.specs.location, `${team.specs.location}.away`);
    await team.workThroughRetries();
    renameSync(`${team.specs.location}.away`, team.specs.location);
    expect(await reasons()).toEqual(["second_approval", "failed"]);
    expect(await events.news()).toMatchObject([
      { type: "event.task_started", data: { event: { event_type: "task_started" }, proposal: { number: 1 } } },
      { type: "event.human_escalation" },
    ]);

    await team.draft({ task: `${CART}/T01` });
    expect(await reasons()).toEqual(["needs_input"]);
    expect(await stranger.news()).toEqual([]);
  });

  test("a message lands with its entry or not at all, and an independent verifier accepts it", async () => {
    const ctx = await openWorkspace();
    const endpoint = await listen(ctx, ["events"]);
    const undone = ctx.db.$transaction(async (tx) => {
      await recordActivity(tx, ctx, { action: "event.undone", summary: "Never happened" });
      throw new Error("Rolled back");
    });
    await expect(undone).rejects.toThrow("Rolled back");
    for (const _ of [1, 2]) await recordEvent(ctx, { onceKey: "once", detail: { event: { name: "Grüße 🌾" } } });
    expect(await endpoint.news()).toMatchObject([
      { type: "event.restore_merged", data: { event: { name: "Grüße 🌾" } } },
    ]);

    const [{ body, headers }] = endpoint.requests;
    vi.useFakeTimers({ now: runtime.now(), toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    expect(new Webhook(endpoint.secret).verify(body, headers)).toEqual(JSON.parse(body));
    expect(() => new Webhook(endpoint.secret).verify(`${body} `, headers)).toThrow("No matching signature");
  });

  test("the digest goes once a week, says only what is new, and does not flood after downtime", async () => {
    const team = await openShop(winnow);
    await team.scan();
    const endpoint = await listen(team.ctx, ["digest"]);
    async function digestsAfter(days) {
      winnow.advanceClock(days * DAY_MS);
      await Promise.all([1, 2, 3].map(() => queueDigests(runtime, team.ctx.workspace)));
      return (await endpoint.news()).map(({ data }) =>
        Object.fromEntries(
          data.sections.flatMap(({ id, count, items }) =>
            count ? [[id, items.map(({ title }) => title).sort()]] : [],
          ),
        ),
      );
    }
    const one = [expect.stringContaining("#1 ")];
    await team.draft();
    expect(await digestsAfter(0)).toEqual([]);
    expect(await digestsAfter(7)).toEqual([{ decisions: one, candidates: [ORPHAN, DUPLICATE] }]);
    expect(await digestsAfter(1)).toEqual([]);

    team.orchestration.append(CART_LOG, regressionFiled(ORPHAN));
    await team.scan();
    await team.deliver();
    expect(await digestsAfter(6)).toEqual([{ open: one, refusals: [ORPHAN] }]);
    await team.merge();
    await team.scan();
    expect(await digestsAfter(70)).toEqual([{ merged: one }]);

    winnow.advanceClock(DAY_MS);
    await emitEvent(team.ctx, { url: (await team.review()).deliveries[0].url });
    await team.work();
    expect(await digestsAfter(6)).toEqual([{ removed: [DUPLICATE] }]);
    expect(await digestsAfter(7)).toEqual([{}]);
  });
});

describe("failures", () => {
  test("attempts come at growing waits under one id, end visibly, and can be retried by hand", async () => {
    const ctx = await openWorkspace();
    const endpoint = await listen(ctx, ["events"]);
    endpoint.answer = (response) => response.writeHead(500).end(`Cannot POST ${endpoint.url}`);
    await recordEvent(ctx);
    for (const minutes of [0.5, 2, 10, 30, 120, 360, 900]) {
      expect(await endpoint.news()).toHaveLength(1);
      winnow.advanceClock(minutes * 60_000 - 1);
      expect(await endpoint.news()).toEqual([]);
      winnow.advanceClock(1);
    }
    await endpoint.news();
    const [send] = await listSends(ctx);
    const error = `${endpoint.host} answered 500 Internal Server Error.`;
    expect(send).toMatchObject({ status: "failed", attempts: 8, error });
    const activity = await ctx.db.activity.findMany({
      where: { workspaceId: ctx.workspace.id },
      orderBy: { id: "asc" },
    });
    expect(activity.at(-1)).toMatchObject({ action: "notification.failed" });
    const stored = JSON.stringify([activity, await ctx.db.endpoint.findMany(), await ctx.db.notification.findMany()]);
    expect(stored).not.toMatch(/hush_hush|whsec_/);

    endpoint.answer = (response) => response.writeHead(204).end();
    await retrySend(ctx, send.id);
    await expect(retrySend(ctx, send.id)).rejects.toMatchObject({ code: "conflict" });
    expect(await listSends(ctx)).toMatchObject([{ status: "sent", error: null }]);
    expect(new Set(endpoint.requests.map(({ headers, body }) => headers["webhook-id"] + body)).size).toBe(1);

    await recordEvent(ctx);
    winnow.advanceClock(31 * DAY_MS);
    await pruneNotifications(runtime);
    expect(await listSends(ctx)).toMatchObject([{ status: "queued" }]);
  });

  test("Retry-After holds back the whole endpoint", async () => {
    const ctx = await openWorkspace();
    const endpoint = await listen(ctx, ["events"]);
    endpoint.answer = (response) => response.writeHead(429, { "retry-after": "3600" }).end("rate_limited");
    for (const _ of [1, 2]) await recordEvent(ctx);
    expect(await endpoint.news()).toHaveLength(1);
    expect((await listSends(ctx))[1].error).toContain("429 Too Many Requests (rate_limited)");
    endpoint.answer = (response) => response.end();
    winnow.advanceClock(3_599_000);
    expect(await endpoint.news()).toEqual([]);
    winnow.advanceClock(1000);
    expect(await endpoint.news()).toHaveLength(2);
  });

  test("what a stuck worker was sending is taken up by another, and meanwhile other endpoints are served", async () => {
    const ctx = await openWorkspace();
    const [silent, healthy] = [await listen(ctx, ["events"]), await listen(ctx, ["events"])];
    const arrived = new Promise((resolve) => {
      silent.answer = resolve;
    });
    await recordEvent(ctx);
    const send = vi.fn();
    await wakeEndpoints({ ...runtime, jobs: { send } });
    expect(send).toHaveBeenCalledWith("notification", silent.id);
    const stuck = sendNext(runtime, silent.id);
    const unanswered = await arrived;
    expect([(await silent.news()).length, (await healthy.news()).length]).toEqual([0, 1]);

    silent.answer = (response) => response.end();
    winnow.advanceClock(60_000);
    expect(await silent.news()).toHaveLength(1);
    unanswered.destroy();
    await stuck;
    expect(await listSends(ctx)).toMatchObject([{ status: "sent" }, { status: "sent" }]);
  });
});

describe("endpoints", () => {
  test("are tested, paused and removed", async () => {
    const ctx = await openWorkspace();
    const endpoint = await listen(ctx, ["events"]);
    await testEndpoint(ctx, endpoint.id);
    expect(violationsOf(JSON.parse(endpoint.requests[0].body))).toEqual([]);
    await expect(testEndpoint({ ...ctx, secret: "another" }, endpoint.id)).rejects.toThrow("secret key has changed");
    await expect(testEndpoint(await openWorkspace(), endpoint.id)).rejects.toMatchObject({ code: "not_found" });

    await recordEvent(ctx, { summary: "Before" });
    await pauseEndpoint(ctx, endpoint.id, true);
    await recordEvent(ctx, { summary: "During" });
    expect(await endpoint.news()).toEqual([]);
    await pauseEndpoint(ctx, endpoint.id, false);
    expect(await endpoint.news()).toMatchObject([{ data: { summary: "Before" } }]);

    endpoint.close();
    await expect(testEndpoint(ctx, endpoint.id)).rejects.toThrow(`${endpoint.host} refused the connection.`);
    await removeEndpoint(ctx, endpoint.id);
    expect([await listEndpoints(ctx), await listSends(ctx)]).toEqual([[], []]);
  });

  test("need an admin and sound input, and the owner for a private address", async () => {
    const ctx = await openWorkspace();
    const { url, requests } = await listen(ctx, ["digest"]);
    const input = { url, format: "slack", topics: ["events"] };
    for (const wrong of [{ url: "" }, { url: "hooks" }, { url: "http://[" }, { format: "xml" }, { topics: [] }]) {
      await expect(addEndpoint(ctx, { ...input, ...wrong })).rejects.toMatchObject({ code: "invalid" });
    }
    await expect(listEndpoints(await winnow.member(ctx, "reviewer"))).rejects.toMatchObject({ code: "forbidden" });

    const admin = await winnow.member(ctx, "admin");
    await expect(addEndpoint(admin, input)).rejects.toThrow("Only the owner");
    const { id } = await addEndpoint(admin, { ...input, url: url.replace("127.0.0.1", "localhost") });
    await expect(testEndpoint(ctx, id)).rejects.toThrow("Only the owner");
    expect(requests).toEqual([]);
  });
});
