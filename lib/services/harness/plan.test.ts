import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { installationForFile } from "@/testing/installation-for-file";
import { mutationReport } from "@/testing/mutation-report";
import { addRun, addRuns, resultOf } from "@/testing/results";
import { Team } from "@/testing/team";
import { importMutationReport } from "../proof/import-report";
import { undo } from "../proposals/decide";
import { decline } from "../proposals/decline";
import { approveUnattended } from "./auto-approve";
import { chooseSmallestSet } from "./choose-smallest-set";
import { answerDraft, draftHarnessPlan } from "./draft";
import { getHandoff } from "./handoff/view";

const winnow = await installationForFile();
const FILE = "shop.test.js";
const BODIES = {
  "sums the prices": "assert.equal(total([2, 3]), 5);",
  "adds prices up": "assert.equal(total([2, 3]), 5);",
  "refuses a negative price": "assert.throws(() => total([-1]), RangeError);",
  "does not take a price below zero": "assert.throws(() => total([-1]), RangeError);",
  "keeps the order of the lines": 'assert.deepEqual(names([{ name: "a" }, { name: "b" }]), ["a", "b"]);',
  "keeps the order of one line": 'const lines = [{ name: "a" }];\n  assert.deepEqual(names(lines), ["a"]);',
  "totals an empty cart": "total([]);",
};
const TITLES = Object.keys(BODIES);
const [SUMS, ADDS, REFUSES, REFUSES_TOO, ORDER, ORDER_OF_ONE, EMPTY] = TITLES;
const suiteOf = (bodies) =>
  `import assert from "node:assert/strict";\nimport { test } from "node:test";\nimport { names, total } from "./src/cart.js";\n${Object.entries(
    bodies,
  )
    .map(([title, body]) => `\ntest("${title}", () => {\n  ${body}\n});\n`)
    .join("")}`;
const FILES = {
  [FILE]: suiteOf(BODIES),
  "src/cart.js": "export const total = () => 0;\nexport const names = () => [];\n",
};

async function openShop(strips = {}) {
  const code = winnow.repository(FILES);
  const team = new Team(winnow, await winnow.connect({ code }), code, code);
  await addRuns(team.ctx, { ...Object.fromEntries(TITLES.map((title) => [title, "..."])), ...strips });
  await team.scan();
  return { team, code };
}

async function draft(team, input = {}) {
  team.number = (await draftHarnessPlan(team.ctx, { targets: [FILE], ...input })).number;
  return team.work();
}

async function prove(team, mutants, more = { config: { disableBail: true } }) {
  const repository = await team.ctx.db.repository.findFirst({ where: { workspaceId: team.ctx.workspace.id } });
  const report = mutationReport({ [FILE]: TITLES }, mutants, more);
  const file = { name: "mutation.json", chunks: Readable.from([report]) };
  await importMutationReport(team.ctx, { repository, commit: (await team.review()).base.code, file });
  return team.review();
}

const statesOf = ({ items }) =>
  Object.fromEntries(items.map(({ subject, state, refusals }) => [subject, refusals[0]?.code ?? state]));
const effectOf = ({ effect }) => Object.fromEntries(effect.map(({ label, before, after }) => [label, [before, after]]));

test("a plan has an item for each test, and its effect follows each decision", async () => {
  const { team } = await openShop();
  const drafted = await draft(team);
  expect(statesOf(drafted)).toEqual({
    ...{ [SUMS]: "kept", [ADDS]: "undecided", [REFUSES]: "kept", [REFUSES_TOO]: "undecided" },
    ...{ [ORDER]: "kept", [ORDER_OF_ONE]: "kept", [EMPTY]: "suggested" },
  });
  expect(drafted).toMatchObject({ notes: [], overview: { proof: null } });

  await team.decide(ADDS, { decision: "accepted" });
  const view = await team.review();
  expect(effectOf(view).Tests).toEqual([7, 6]);
  expect(effectOf(view)["Run time"].map(Math.round)).toEqual([700, 600]);
  expect(view.backtest).toMatchObject({ removed: 1, misses: [] });
  expect(view.diffs).toMatchObject([{ path: FILE, added: 0, removed: 4 }]);

  const deletion = { decision: "accepted", amendment: { action: "delete" } };
  await expect(team.decide(SUMS, deletion)).rejects.toThrow("refused");
  await expect(team.decide(EMPTY, { decision: "accepted" })).rejects.toThrow("nobody has written the test yet");
  const source = `test("${EMPTY}", () => {\n  assert.equal(total([]), 0);\n});`;
  await expect(team.decide(EMPTY, { amendment: { source, agent: "coder" } })).rejects.toThrow("not both");
  await team.decide(EMPTY, { decision: "accepted", amendment: { source } });
  expect((await team.item(EMPTY)).diffs).toMatchObject([{ added: 1, removed: 1 }]);
});

test("a production file needs the scope limits, whatever class the amendment claims for it", async () => {
  const { team } = await openShop();
  const amendment = { agent: "coder", files: [{ path: "./src/cart.js", class: "target" }] };
  await draft(team);
  await expect(team.decide(EMPTY, { decision: "accepted", amendment })).rejects.toThrow("outside the plan's scope");
  await expect(team.decide(EMPTY, { amendment: { files: [{ path: "../x" }] } })).rejects.toThrow(
    "inside the repository",
  );
  await draft(team, { scope: { production: ["src"] } });
  await team.decide(EMPTY, { decision: "accepted", amendment });
  expect((await team.item(EMPTY)).state).toBe("accepted");
});

test("history refuses the only catch of a failure, and a test that is failing now", async () => {
  const { team } = await openShop({ [ADDS]: ".F.", [REFUSES]: "..F", [REFUSES_TOO]: "..F", [EMPTY]: "..F" });
  expect(statesOf(await draft(team))).toMatchObject({
    ...{ [ADDS]: "only_catch", [REFUSES_TOO]: "open_regression", [EMPTY]: "open_regression" },
  });
  await addRun(
    team.ctx,
    TITLES.map((title) => resultOf(title, "passed")),
  );
  await team.scan();
  expect(statesOf(await team.review())).toMatchObject({ [REFUSES_TOO]: "undecided", [EMPTY]: "suggested" });
});

test("a unique kill refuses a deletion that was accepted, and the smallest set is one step to take or undo", async () => {
  const { team } = await openShop();
  await draft(team);
  await team.decideRest();
  const proven = await prove(team, [[0, 1], [1], [2, 3], [4, 5], [4], [0, 6]]);
  expect(proven.stateReason).toContain("The evidence changed");
  expect(statesOf(proven)).toMatchObject({ [ADDS]: "unique_kill", [REFUSES_TOO]: "accepted" });
  expect((await team.item(ADDS)).detail).toMatchObject({ action: "keep", kills: { total: 2, alone: [{ line: 2 }] } });
  expect(proven.overview.smallestSet).toMatchObject({ byKills: 4, isOptimal: true });

  await expect(chooseSmallestSet(team.ctx, team.number, proven.revision - 1)).rejects.toThrow("has changed");
  await chooseSmallestSet(team.ctx, team.number, proven.revision);
  const smallest = await team.review();
  expect(effectOf(smallest)).toMatchObject({ Tests: [7, proven.overview.smallestSet.size], "Mutants killed": [6, 6] });
  expect(effectOf(smallest).Tests[1]).toBeLessThan(6);
  expect((await team.item(ORDER_OF_ONE)).label).toBe("Delete: a reviewer's choice");
  expect((await team.item(REFUSES)).detail.kills.others, "its twin leaves").toEqual([]);
  const handoff = JSON.stringify(await getHandoff(team.ctx, team.number));
  expect(handoff).toContain('["Why","A reviewer chose to delete it."]');
  expect(handoff).toContain("No finding supports");
  await undo(team.ctx, team.number);
  expect(effectOf(await team.review()).Tests).toEqual([7, 6]);
});

test("first killers alone offer no smallest set, and prove no test useless", async () => {
  const { team } = await openShop();
  await draft(team);
  const { overview } = await prove(team, [[0], [2], [4]], { config: { disableBail: false } });
  expect(overview).toMatchObject({ smallestSet: null, proof: { isFirstKillerOnly: true } });
  expect((await team.item(ADDS)).detail.kills).toBeNull();
});

test("a selection is what waits for a decision, and a rejection outlives its plan", async () => {
  const { team } = await openShop();
  await draft(team);
  const { fingerprint } = await team.item(ADDS);
  expect(statesOf(await draft(team, { selection: [fingerprint] }))).toMatchObject({
    ...{ [ADDS]: "undecided", [REFUSES_TOO]: "suggested" },
  });
  await team.decide(ADDS, { decision: "rejected" });
  await decline(team.ctx, team.number, {});
  expect(statesOf(await draft(team))).toMatchObject({ [ADDS]: "suggested", [REFUSES_TOO]: "undecided" });
});

test("when the base moves, an item whose evidence holds keeps its decision", async () => {
  const { team, code } = await openShop();
  await draft(team);
  await team.decideRest();
  const stricter = "assert.throws(() => total([-1, 4]), /negative/);";
  code.commit({ [FILE]: `// Moves every line.\n${suiteOf({ ...BODIES, [REFUSES_TOO]: stricter })}` });
  await team.scan();
  expect(statesOf(await team.review())).toMatchObject({ [ADDS]: "accepted", [REFUSES_TOO]: "kept" });
});

test("a draft asks for other targets, and for uncommitted changes to be acknowledged", async () => {
  const code = winnow.repository(FILES, { isBare: false });
  const team = new Team(winnow, await winnow.connect({ code }), code, code);
  writeFileSync(join(code.location, FILE), "// in progress\n");
  expect(await draft(team, { targets: ["nowhere"] })).toMatchObject({
    state: "needs_input",
    overview: { question: { about: "targets" } },
  });
  await expect(answerDraft(team.ctx, team.number, {})).rejects.toThrow("Name a test file");
  await answerDraft(team.ctx, team.number, { targets: ["*.test.js"] });
  expect((await team.work()).overview.question).toMatchObject({ about: "uncommitted", files: [FILE] });
  await answerDraft(team.ctx, team.number, {});
  expect(await team.work()).toMatchObject({ state: "in_review", items: { length: 7 } });
  const where = { workspaceId: team.ctx.workspace.id, action: "harness.acknowledged" };
  expect(await team.ctx.db.activity.count({ where })).toBe(1);
  await expect(answerDraft(team.ctx, team.number, {})).rejects.toThrow("not waiting");
});

test("only an admin can ask for auto-approve, and it is recorded as a bypass", async () => {
  const { team } = await openShop({ [ADDS]: ".F." });
  const asReviewer = { ...team.ctx, grant: { role: "reviewer" } };
  await expect(draftHarnessPlan(asReviewer, { targets: [FILE], autoApprove: true })).rejects.toThrow("admin");
  await draft(team, { autoApprove: true });
  await approveUnattended(winnow.runtime, team.ctx.workspace);
  const view = await team.review();
  expect([view.state, view.approvedBy]).toEqual(["approved", [team.ctx.actor.name]]);
  expect(statesOf(view)).toMatchObject({ [ADDS]: "only_catch", [REFUSES_TOO]: "accepted", [EMPTY]: "suggested" });
  const where = { workspaceId: team.ctx.workspace.id, action: "review.bypassed" };
  expect(await team.ctx.db.activity.count({ where })).toBe(1);
});
