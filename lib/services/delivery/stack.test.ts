import { expect, test } from "vitest";
import { openCodeShop, SHOP_TESTS, testFile } from "@/testing/code-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { setSetting } from "../config/settings";
import { closePullRequest } from "../local-forge/merge";
import { chooseStacking } from "../proposals/choose-stacking";
import { emitEvent } from "./emit";

const winnow = await installationForFile();
const TITLES = ["kept", "old 1", "old 2", "old 3", "old 4", "old 5"];
const named = (...titles) => titles.map((title) => `${SHOP_TESTS} › ${title}`);

/** Five tests of one line to remove, and room for two in a pull request. */
async function drafted(settings = {}) {
  const { team, code } = await openCodeShop(winnow, Object.fromEntries(TITLES.map((title) => [title, "."])));
  for (const [key, value] of Object.entries({ stacked_pr_loc: 3, ...settings })) {
    await setSetting(await team.reenter(), key, value);
  }
  await team.reenter();
  await team.draftRemoval({ tests: [1, 2, 3, 4, 5], reason: "They are old." });
  await team.decideRest();
  return { team, code };
}

const eventsOf = async ({ ctx }) =>
  (await ctx.db.activity.findMany({ where: { workspaceId: ctx.workspace.id, action: "event.removal_merged" } })).map(
    ({ detail }) => detail.event.payload,
  );

test("a large change can go as one pull request, whose merge records one event however often it is fired", async () => {
  const { team, code } = await drafted();
  expect((await team.review()).stack).toMatchObject({ isChosen: false, obstacle: null });
  const { deliveries, branch } = await team.deliver();
  const [{ url }] = deliveries;
  expect(code.branches()).toEqual(["main", branch]);
  await expect(emitEvent(team.ctx, { url })).rejects.toThrow("still open");

  code.commit({ "notes.txt": "By hand\n" }, { branch });
  await team.merge();
  expect(await emitEvent(team.ctx, { url })).toMatchObject({
    status: "emitted",
    event_type: "removal_merged",
    departures: ["notes.txt was changed as well."],
  });
  expect((await emitEvent(team.ctx, { url })).status).toBe("already_emitted");
  expect(await eventsOf(team)).toEqual([
    {
      proposal_id: branch.split("/")[2],
      pr_url: url,
      merge_sha: code.head(),
      affected_tests: named(...TITLES.slice(1)),
      refused: [],
    },
  ]);
});

test.each(["merge", "squash"])(
  "a stack lands layer by layer, by %s, each with its own items and event",
  async (method) => {
    const { team, code } = await drafted();
    await chooseStacking(team.ctx, team.number, { stacking: "stack" });
    const { deliveries, branch } = await team.deliver();
    expect(await team.pullRequest(3)).toMatchObject({
      title: "Remove 1 test (3 of 3)",
      baseBranch: `${branch}-2`,
      isStacked: true,
    });
    await expect(team.merge(method, 2)).rejects.toThrow("comes first");

    for (const [index, { url }] of deliveries.entries()) {
      const { baseBranch, diffs } = await team.pullRequest(index + 1);
      expect([baseBranch, diffs[0].removed, (await team.review()).state]).toEqual([
        "main",
        [2, 2, 1][index],
        "pr_open",
      ]);
      await team.merge(method, index + 1);
      await emitEvent(team.ctx, { url });
    }
    expect(code.read(SHOP_TESTS)).toBe(testFile(["kept"]));
    expect((await team.review()).state).toBe("emitted");
    expect((await eventsOf(team)).map(({ affected_tests }) => affected_tests).sort()).toEqual([
      named("old 1", "old 2"),
      named("old 3", "old 4"),
      named("old 5"),
    ]);
  },
);

test("a long stack needs an override, and a layer above a closed one is refused", async () => {
  const { team, code } = await drafted({ stacked_pr: "on", stacked_pr_max_layers: 2 });
  await expect(team.approve()).rejects.toThrow("More than 2 must be allowed");
  await chooseStacking(team.ctx, team.number, { stacking: "long_stack" });
  const { deliveries, branch } = await team.deliver();

  const byHand = code.commit({ "notes.txt": "By hand\n" }, { branch: `${branch}-2` });
  await team.merge("squash", 1);
  expect(await team.pullRequest(2)).toMatchObject({ baseBranch: "main", headCommit: byHand });

  await emitEvent(team.ctx, { url: deliveries[0].url });
  await closePullRequest(team.ctx, deliveries[1].number);
  await team.watch();
  expect((await team.pullRequest(3)).status).toMatchObject({ state: "failure" });
  await closePullRequest(team.ctx, deliveries[2].number);
  expect((await team.review()).state).toBe("emitted");
});
