import { expect, test } from "vitest";
import { planPath } from "@/lib/formats/paths";
import { openCodeShop, SHOP_TESTS, testFile } from "@/testing/code-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { CART, ORPHAN, openShop, SPECS_FILES } from "@/testing/shop";
import { draftRestore } from "./draft-restore";

const winnow = await installationForFile();
const lastMerged = ({ ctx }, title) =>
  ctx.db.mergedTest.findFirst({ where: { workspaceId: ctx.workspace.id, title }, orderBy: { id: "desc" } });

test("a removed test in code comes back byte for byte, from its entry", async () => {
  const { team, code } = await openCodeShop(winnow, { a: ".", b: ".", c: "." });
  await team.draftRemoval({ tests: [1], reason: "Too slow." });
  await team.deliver();
  await team.land();
  const { repository, mergeCommit: commit, file, suite, title } = await lastMerged(team, "b");
  const input = { repository, commit, test: { file, suite, title } };

  const { items, number } = await team.draftRestore(input);
  expect(items[0].evidence).toMatchObject({ removal: { commit }, retirement: { reason: "Too slow." }, warnings: [] });
  expect((await draftRestore(team.ctx, input)).number).toBe(number);
  expect((await team.deliver()).branch).toMatch(/^winnow\/restore\//);
  expect(await team.land()).toMatchObject({
    event_type: "restore_merged",
    payload: { affected_tests: ["shop.test.js › b"] },
    departures: [],
  });
  expect(code.read(SHOP_TESTS)).toBe(testFile(["a", "b", "c"]));
  expect(await lastMerged(team, "b")).toMatchObject({ how: "restored", resultIds: [1], mergeCommit: code.head() });
  expect((await team.draftRestore(input)).items[0].refusals).toMatchObject([{ code: "name_taken" }]);
});

test("a file that is gone is made again with that test alone, until someone takes the name", async () => {
  const { team, code } = await openCodeShop(winnow, { a: ".", b: "." }, { "README.md": "Shop\n" });
  const { name: repository } = await team.ctx.db.repository.findFirst({
    where: { workspaceId: team.ctx.workspace.id },
  });
  const named = (title, file = SHOP_TESTS) => ({ repository, test: { file, suite: [], title } });
  code.commit({ [SHOP_TESTS]: null });
  await expect(draftRestore(team.ctx, named("b", "../shop.test.js"))).rejects.toThrow("inside the repository");
  expect((await team.draftRestore(named("never"))).items[0].refusals).toMatchObject([{ code: "not_found" }]);

  await team.draftRestore(named("b"));
  expect(code.read(SHOP_TESTS, (await team.deliver()).branch)).toBe(testFile(["b"]));
  code.commit({ [SHOP_TESTS]: testFile(["b", "c"]) });
  await team.watch();
  expect((await team.pullRequest()).status).toMatchObject({
    state: "failure",
    description: expect.stringContaining("called b again"),
  });
});

test("a plan's test that curation retired comes back in its place, with a warning that it is an orphan", async () => {
  const team = await openShop(winnow);
  await team.draft();
  await team.deliver();
  await team.land();
  const { repository, mergeCommit: commit } = await lastMerged(team, ORPHAN);
  const { items } = await team.draftRestore({ repository, commit, test: { feature: CART, testId: ORPHAN } });
  expect(items[0].evidence.warnings).toEqual([
    "It covers AC-2, which no longer exists, so it would be an orphan again.",
  ]);
  await team.deliver();
  expect((await team.pullRequest()).body).toContain("an orphan again");
  expect((await team.land()).payload.affected_tests).toEqual([`${CART}/${ORPHAN}`]);
  expect(team.specs.read(planPath(CART))).toBe(SPECS_FILES[planPath(CART)]);
});
