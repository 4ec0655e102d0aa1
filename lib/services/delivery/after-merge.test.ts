import { describe, expect, test } from "vitest";
import { planPath } from "@/lib/formats/paths";
import { plainGit } from "@/testing/git-repository";
import { installationForFile } from "@/testing/installation-for-file";
import * as shop from "@/testing/shop";
import { BRANCH, CART, CART_LOG, DUPLICATE, ORPHAN, openShop, SEARCH, TASK, writtenEvents } from "@/testing/shop";
import { Team } from "@/testing/team";
import { listActivity } from "../activity/read";
import { setSetting } from "../config/settings";
import { mergePullRequest } from "../local-forge/merge";
import { readTableQuery } from "../table";
import { emitEvent } from "./emit";
import { getDelivery, listDeliveries } from "./read";
import { setAsideDelivery } from "./set-aside";

const winnow = await installationForFile();
const { db } = winnow.runtime;

const WHOLE_PASS = {
  scope: "mixed",
  affected_test_ids: [ORPHAN, DUPLICATE, "search-basic"],
  affected_feature_correlation_ids: [CART, SEARCH],
};

async function withOpenPullRequest(files) {
  const team = await openShop(winnow, files);
  await team.draft({ task: TASK });
  const { url, id } = (await team.deliver()).deliveries[0];
  return { team, url, id };
}

const curatedEvents = (team) => team.eventsOf(TASK).filter((event) => event.event_type === "regression_suite_curated");

describe("the watch on an open pull request", () => {
  test("objects to a new regression, blocks the merge, and clears on resolution", async () => {
    const { team } = await withOpenPullRequest();
    await team.watch();
    expect(await team.pullRequest()).toMatchObject({ status: { state: "success" }, comments: [] });

    team.orchestration.append(CART_LOG, shop.regressionFiled(ORPHAN));
    await expect(team.merge()).rejects.toThrow(shop.OPEN_REGRESSION);
    await team.watch();
    expect(await team.pullRequest()).toMatchObject({
      status: { state: "failure" },
      comments: [{ body: expect.stringContaining(ORPHAN) }],
    });

    team.orchestration.append(CART_LOG, shop.regressionResolved(ORPHAN));
    await team.watch();
    expect(await team.pullRequest()).toMatchObject({
      status: { state: "success" },
      comments: [{ body: expect.stringContaining("lifted") }],
    });
  });

  test("goes by what the branch removes now, not by what was approved", async () => {
    const { team } = await withOpenPullRequest();
    team.orchestration.append(CART_LOG, shop.regressionFiled("cart-total") + shop.regressionFiled(ORPHAN));
    team.specs.commit(shop.planFile(CART, shop.CART_TESTS.slice(0, 2)), { branch: BRANCH });
    await team.watch();
    expect((await team.pullRequest()).status).toEqual({
      state: "failure",
      description: `cart-total on ${CART}: ${shop.OPEN_REGRESSION}`,
    });
    await expect(team.merge()).rejects.toThrow("cart-total");

    team.specs.commit(shop.planFile(CART, shop.CART_TESTS), { branch: BRANCH });
    await team.merge();
  });

  test.each([
    ["deleted", `:${BRANCH}`],
    ["reset to where it began", `+origin/main:${BRANCH}`],
  ])("takes a branch that was %s for a closed pull request", async (_name, refspec) => {
    const { team, url } = await withOpenPullRequest();
    team.specs.git("push", "origin", refspec);
    expect(await team.watch()).toMatchObject({ state: "declined", deliveries: [{ state: "closed" }] });
    await expect(emitEvent(team.ctx, { url })).rejects.toThrow("closed without being merged");
  });
});

describe("a merge in Winnow", () => {
  test.each([
    ["merge", 2],
    ["squash", 1],
  ])("by %s is emitted once, however often it is fired", async (method, parents) => {
    const { team, url, id } = await withOpenPullRequest();
    await expect(emitEvent(team.ctx, { url })).rejects.toThrow("still open");
    team.specs.commit({ "README.md": "Unrelated\n" });
    await team.merge(method);
    expect(team.specs.head("main^@").split("\n")).toHaveLength(parents);

    const payload = {
      ...WHOLE_PASS,
      curation_pr_url: url,
      scan_summary: { plans_scanned: 2, regression_events_consulted: 0 },
    };
    expect((await getDelivery(team.ctx, id)).preview).toMatchObject({ event: { payload }, departures: [] });
    expect(await emitEvent(team.ctx, { url, dry_run: true })).toMatchObject({ status: "preview", payload });
    expect(curatedEvents(team)).toEqual([]);

    const results = await Promise.all([emitEvent(team.ctx, { url }), emitEvent(team.ctx, { url })]);
    expect(results.map(({ status }) => status).sort()).toEqual(["already_emitted", "emitted"]);
    const head = team.orchestration.head();
    expect((await emitEvent(team.ctx, { url: `${url}/` })).status).toBe("already_emitted");
    expect(team.orchestration.head()).toBe(head);
    expect(curatedEvents(team).map((event) => event.payload)).toEqual([payload]);
    expect((await team.review()).state).toBe("emitted");
  });

  test("is refused for commits that the person has not seen, and for a conflict", async () => {
    const { team } = await withOpenPullRequest();
    const { number, headCommit } = await team.pullRequest();
    team.specs.commit({}, { branch: BRANCH });
    await expect(mergePullRequest(team.ctx, number, { method: "merge", headCommit })).rejects.toThrow("new commits");

    const main = team.specs.commit(shop.planFile(CART, shop.CART_TESTS.with(1, [ORPHAN, "AC-1"])));
    await expect(team.merge()).rejects.toThrow(`conflicts with the default branch in ${planPath(CART)}`);
    expect(team.specs.head()).toBe(main);
  });
});

describe("a merge made with plain git", () => {
  const THEIRS = `origin/${BRANCH}`;
  const push = ["push", "origin", "main"];
  test.each([
    ["a merge commit", [["merge", "--no-ff", THEIRS], push]],
    ["a squash", [["merge", "--squash", THEIRS], ["commit", "-m", "Curate"], push]],
    [
      "a cherry-pick, with the branch deleted",
      [
        ["cherry-pick", THEIRS],
        [...push, `:${BRANCH}`],
      ],
    ],
    [
      "a rebase and a fast-forward",
      [
        ["checkout", BRANCH],
        ["rebase", "main"],
        ["push", "origin", `+${BRANCH}`, `${BRANCH}:main`],
      ],
    ],
    [
      "a fast-forward after main was merged into the branch",
      [
        ["checkout", BRANCH],
        ["merge", "main"],
        ["push", "origin", BRANCH, `${BRANCH}:main`],
      ],
    ],
  ])("as %s is noticed and emitted", async (_name, commands) => {
    const { team } = await withOpenPullRequest();
    team.specs.commit({ "before.md": "Unrelated\n" });
    for (const command of commands) team.specs.git(...command);
    team.specs.commit({ "after.md": "Unrelated\n" });
    expect(await team.watch()).toMatchObject({ state: "emitted" });
    expect(curatedEvents(team)).toMatchObject([{ payload: WHOLE_PASS }]);
  });

  test("waits for a person when emit_after_merge is manual, and covers every commit of a fast-forward", async () => {
    const { team, url } = await withOpenPullRequest();
    await setSetting(team.ctx, "emit_after_merge", "manual");
    await team.reenter();
    team.specs.commit(shop.planFile(CART, shop.CART_TESTS.toSpliced(1, 1), "Tidied."), { branch: BRANCH });
    team.specs.git("push", "origin", `${BRANCH}:main`);
    expect((await team.watch()).state).toBe("merged");
    expect(curatedEvents(team)).toEqual([]);
    expect(await emitEvent(team.ctx, { url })).toMatchObject({ status: "emitted", payload: WHOLE_PASS });
  });
});

describe("the event", () => {
  test("tells what really merged, and how that departs from the approval", async () => {
    const { team, url } = await withOpenPullRequest();
    team.specs.commit(shop.planFile(CART, shop.CART_TESTS), { branch: BRANCH });
    await team.merge("squash");
    expect(await emitEvent(team.ctx, { url })).toMatchObject({
      payload: {
        scope: "dedup",
        affected_test_ids: [DUPLICATE, "search-basic"],
        affected_feature_correlation_ids: [SEARCH],
      },
      departures: [`${ORPHAN} on ${CART} was approved to be removed, but was not.`],
    });
  });

  test("is not written when a file that is no plan merged, and the task is free for another pass", async () => {
    const { team, url } = await withOpenPullRequest();
    team.specs.commit({ "src/cart.js": "export {};\n" }, { branch: BRANCH });
    await team.merge();
    await expect(emitEvent(team.ctx, { url })).rejects.toThrow(/no test plan: src\/cart\.js/);
    expect(curatedEvents(team)).toEqual([]);
    expect((await team.draft({ task: TASK })).state).toBe("in_review");
  });

  test("can be given up only for a merge that fails a check", async () => {
    const sound = await withOpenPullRequest();
    await expect(setAsideDelivery(sound.team.ctx, (await sound.team.merge()).deliveryId)).rejects.toThrow(
      "can be fired",
    );

    const { team } = await withOpenPullRequest();
    team.specs.commit({ "src/cart.js": "export {};\n" }, { branch: BRANCH });
    await setAsideDelivery(team.ctx, (await team.merge()).deliveryId);
    expect(await team.watch()).toMatchObject({
      stateReason: expect.stringContaining("src/cart.js"),
      deliveries: [{ state: "no_event" }],
    });
    expect(curatedEvents(team)).toEqual([]);
  });

  test("is not written when the merge has left the default branch", async () => {
    const { team, url } = await withOpenPullRequest();
    await team.merge();
    plainGit(team.specs.location, ["update-ref", "refs/heads/main", "main^"]);
    await expect(emitEvent(team.ctx, { url })).rejects.toThrow("is not on main");
    await expect(emitEvent(team.ctx, { url: url.replace(/\d+$/, "99") })).rejects.toMatchObject({ code: "not_found" });
    await expect(emitEvent(team.ctx, { url: "https://forge.example/x" })).rejects.toMatchObject({ code: "invalid" });
  });

  test("is recovered from the branch name and the body when Winnow has no record of the pass", async () => {
    const { team, url } = await withOpenPullRequest({
      orchestration: { [CART_LOG]: shop.TASK_LINES + shop.regressionFiled(ORPHAN) },
    });
    await team.merge();
    await db.proposal.deleteMany({ where: { workspaceId: team.ctx.workspace.id } });
    expect(await emitEvent(team.ctx, { url })).toMatchObject({ status: "emitted", task: TASK });
    expect(curatedEvents(team)[0].payload).toMatchObject({
      affected_test_ids: [DUPLICATE, "search-basic"],
      scan_summary: { plans_scanned: 2, regression_events_consulted: 1 },
      refused_candidates: [{ test_id: ORPHAN, feature_correlation_id: CART, reason: shop.OPEN_REGRESSION }],
    });

    await db.delivery.deleteMany({ where: { workspaceId: team.ctx.workspace.id } });
    expect((await emitEvent(team.ctx, { url })).status).toBe("already_emitted");
    expect(writtenEvents(team)).toEqual(["task_started", "task_completed", "regression_suite_curated"]);
    const { rows } = await listDeliveries(team.ctx, readTableQuery({}));
    expect(rows).toMatchObject([{ state: "emitted", proposalNumber: null }]);
  });

  test("stays in the activity for a team with no tasks and no orchestration repository", async () => {
    const specs = winnow.repository(shop.SPECS_FILES);
    const team = new Team(winnow, await winnow.connect({ specs }), specs, null);
    expect((await team.draft()).notes).toEqual([expect.stringContaining("protection is off")]);
    const {
      branch,
      deliveries: [delivery],
    } = await team.deliver();
    expect(branch).toMatch(/^winnow\/curation\//);
    await team.merge();
    expect(await emitEvent(team.ctx, { url: delivery.url })).toMatchObject({ status: "emitted", payload: WHOLE_PASS });
    expect((await emitEvent(team.ctx, { url: delivery.url })).status).toBe("already_emitted");
    const { rows } = await listActivity(team.ctx, readTableQuery({ area: "event", sort: "at" }));
    expect(rows.map(({ action }) => action)).toEqual([
      "event.task_started",
      "event.task_completed",
      "event.regression_suite_curated",
    ]);
  });
});
