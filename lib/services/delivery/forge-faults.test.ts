import { describe, expect, test } from "vitest";
import { startGitHubDouble } from "@/testing/github-double";
import { expectPassDeliveredOnce, openHostedShop } from "@/testing/hosted-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { CART, CART_LOG, eventLine, TASK, writtenEvents } from "@/testing/shop";
import { retryOperation } from "./run-operation";
import { watchDeliveries } from "./watch";

const winnow = await installationForFile({ start: new Date().toISOString() });

async function onGitHub({ onTestFinished }) {
  const github = await startGitHubDouble();
  onTestFinished(() => github.stop());
  return { github, ...(await openHostedShop(winnow, github)) };
}

const isWrite = ({ kind, method }) => kind === "push" || (kind === "api" && method !== "GET");

/** Picks every other write to each place, so that each is struck once and then let through. */
function everyWriteOnce() {
  const struck = new Set();
  return (request) => isWrite(request) && !struck.delete(request.line) && !!struck.add(request.line);
}

const working = (team) => async (condition) => {
  for (let round = 0; !(await condition()); round++) {
    expect(round).toBeLessThan(20);
    winnow.advanceClock(60_000);
    await team.watch();
  }
};

describe.concurrent("a pass is delivered and emitted once", () => {
  test.for([
    ["is answered 502", { status: 502 }],
    ["meets a secondary rate limit", { rateLimit: { kind: "secondary", seconds: 1 } }],
    ["succeeds, and its reply is lost", { loseReply: true }],
  ])("when each write %s", async ([, fault], context) => {
    const shop = await onGitHub(context);
    const armed = shop.github.fault({ when: everyWriteOnce(), times: 100, ...fault });
    await expectPassDeliveredOnce(shop, working(shop.team));
    expect(armed.hits).toBeGreaterThanOrEqual(7);
  });

  test("when a rival pushes to the log just before each of Winnow's pushes", async (context) => {
    const shop = await onGitHub(context);
    const isFirstTry = everyWriteOnce();
    let rivals = 0;
    shop.github.fault({
      when: (request) => request.path.includes("shop/logs") && isFirstTry(request),
      times: 100,
      before: () => shop.appendToLog(eventLine(CART, "note", { rival: ++rivals })),
    });
    await expectPassDeliveredOnce(shop, working(shop.team));
    expect(shop.logs.read(CART_LOG).match(/"rival":\d/g)).toEqual(['"rival":1', '"rival":2', '"rival":3']);
  });
});

test("a step waits out a long rate limit without failing or asking again", async (context) => {
  const { github, team, specs } = await onGitHub(context);
  await team.draft({ task: TASK });
  const seconds = Math.ceil((team.ctx.now().getTime() - Date.now()) / 1000) + 3600;
  github.fault({ when: /^POST .*\/pulls$/, rateLimit: { kind: "primary", seconds } });
  expect((await team.deliver()).operation).toMatchObject({
    status: "waiting",
    error: expect.stringMatching(/limiting/),
  });

  const asked = github.requests.length;
  winnow.advanceClock(30 * 60_000);
  await team.work();
  expect(github.requests).toHaveLength(asked);
  winnow.advanceClock(31 * 60_000);
  expect((await team.work()).state).toBe("pr_open");
  expect(await specs.pullRequests()).toHaveLength(1);
});

test("an event for a protected branch goes by a pull request that is kept mergeable, and offered again only on request", async (context) => {
  const { team, logs, appendToLog } = await onGitHub(context);
  const later = () => {
    winnow.advanceClock(60_000);
    return team.work();
  };
  await logs.protectBranch("main");
  const { operation } = await team.draft({ task: TASK });
  const [first] = await logs.pullRequests();
  expect(operation).toMatchObject({ status: "waiting", error: expect.stringContaining(first.url) });
  const tip = logs.head(first.branch);
  await later();
  expect(logs.head(first.branch)).toBe(tip);

  await logs.close(first.number);
  expect((await later()).operation).toMatchObject({ status: "failed", error: expect.stringContaining("closed") });
  await retryOperation(team.ctx, operation.id);
  await later();
  await appendToLog(eventLine(CART, "note", {}));
  const before = logs.read(CART_LOG);
  await later();
  const pulls = await logs.pullRequests();
  expect(pulls.map(({ state }) => state)).toEqual(["closed", "open"]);

  await logs.merge(pulls[1].number, "squash");
  expect((await later()).operation.status).toBe("done");
  expect(logs.read(CART_LOG).startsWith(before)).toBe(true);
  expect(writtenEvents(team)).toEqual(["task_started"]);
});

test("polling finds a pass that another tool opened and merged", async (context) => {
  const { team, specs } = await onGitHub(context);
  await team.draft({ task: TASK });
  const [{ number, id }] = (await team.deliver()).deliveries;
  await team.ctx.db.delivery.delete({ where: { id } });
  await specs.merge(number);
  await team.scan();
  await team.work();
  expect(writtenEvents(team).at(-1)).toBe("regression_suite_curated");
});

test("polling sees a pull request that was reopened, and a crash after noting its merge loses no event", async (context) => {
  const { team, specs } = await onGitHub(context);
  await team.draft({ task: TASK });
  const [{ number, id }] = (await team.deliver()).deliveries;
  // As an earlier poll left it. On the forge it is open again.
  await team.ctx.db.delivery.update({ where: { id }, data: { state: "closed" } });
  expect((await team.watch()).deliveries).toMatchObject([{ state: "open" }]);

  await specs.merge(number);
  const dying = { ...winnow.runtime, jobs: { send: () => Promise.reject(new Error("Killed")) } };
  await watchDeliveries(dying, team.ctx.workspace);
  await team.work();
  expect(writtenEvents(team).at(-1)).toBe("regression_suite_curated");
});
