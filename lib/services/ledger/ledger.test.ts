import { expect, test } from "vitest";
import { planPath } from "@/lib/formats/paths";
import { DAY_MS, HOUR_MS } from "@/lib/formats/time";
import { openCodeShop } from "@/testing/code-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { addRun, addRuns, resultOf } from "@/testing/results";
import * as shop from "@/testing/shop";
import { exportTable } from "../export";
import { matchTests } from "../identity/match-tests";
import { expireRuns } from "../results/retention";
import { startScan } from "../scan/request-scan";
import { runScan } from "../scan/run-scan";
import { readTableQuery } from "../table";
import { getLedgerEntry, getLedgerSummary, listLedger } from "./read";
import { refreshLedger } from "./refresh";
import { restoreEntry } from "./restore";

const winnow = await installationForFile();

async function ledgerOf(ctx) {
  await refreshLedger(ctx);
  return (await listLedger(ctx, readTableQuery({ sort: "test" }))).rows;
}

test("an entry outlives its runs, and ends when its test runs again", async () => {
  const ctx = await winnow.connect({ code: winnow.repository({ "README.md": "" }) });
  await addRuns(ctx, { a: "....", b: "....", c: "....", "=gone": "..  ", skipped: "..ss" });
  expect(await getLedgerSummary(ctx)).toMatchObject({ isUpdating: true });
  const before = await ledgerOf(ctx);
  expect(before).toMatchObject([
    { title: "=gone", kind: "vanished", who: null, evidence: { lastRun: 2, firstRunWithout: 3 } },
    { title: "skipped", kind: "skipped" },
  ]);
  expect(await getLedgerSummary(ctx)).toMatchObject({ isUpdating: false, counts: { vanished: 1, skipped: 1 } });
  await expect(restoreEntry(ctx, before[0].id)).rejects.toThrow("Only a test that is still missing");

  winnow.advanceClock(402 * DAY_MS);
  await expireRuns(winnow.runtime, ctx.workspace);
  expect(await ledgerOf(ctx)).toEqual(before);

  await addRuns(ctx, { a: ".", skipped: "F" });
  await refreshLedger(ctx);
  expect(await getLedgerEntry(ctx, before[1].id)).toMatchObject({ ending: "Ran again in run #5." });
  let csv = "";
  for await (const chunk of exportTable(ctx, "ledger", readTableQuery({ state: "out" }))) csv += chunk;
  expect(csv.trim().split("\n").slice(1)).toEqual([expect.stringMatching(/,vanished,.*,'=gone,/)]);
});

test("a shard that comes late takes its entry back", async () => {
  const ctx = await winnow.connect({ code: winnow.repository({ "README.md": "" }) });
  await addRuns(ctx, { a: "...", b: "...", late: ".  " });
  expect(await ledgerOf(ctx)).toHaveLength(1);
  await addRun(ctx, [resultOf("late", "passed")], { commit: "2".padStart(40, "0") });
  expect(await ledgerOf(ctx)).toEqual([]);
});

test("the code says who removed, skipped or excluded a test, and a rename or a new version explains nothing", async () => {
  const file = (...lines) => ({ "shop.test.js": lines.join("\n") });
  const it = (title, body = title, call = "it") => `${call}("${title}", () => { expect(run("${body}")).toBe(1); });`;
  const manifest = (version, test) => ({ "package.json": JSON.stringify({ version, scripts: { test } }) });
  const staying = ["slow", "quiet", "a", "b", "c", "d", "e", "f"];
  const code = winnow.repository(null);
  const all = [...staying, "dropped", "parked", "old name"].map((title) => it(title));
  code.commit({ ...file(...all), ...manifest("1", "jest") }, { date: winnow.runtime.now().toISOString() });
  const ctx = await winnow.connect({ code });
  async function report(titles, files?, message?) {
    winnow.advanceClock(2 * HOUR_MS);
    const commit = files ? code.commit(files, { message, date: ctx.now().toISOString() }) : code.head();
    const results = titles.map((title) => resultOf(title, "passed"));
    await addRun(ctx, results, { commit, build: ctx.now().toISOString() });
    return commit;
  }
  await report([...staying, "dropped", "parked", "old name"]);
  const edited = file(
    ...staying.map((title) => it(title)),
    it("parked", "parked", "it.skip"),
    it("new name", "old name"),
  );
  const tidied = await report([...staying, "new name"], edited, "Tidy the tests (#12)");
  const faster = await report([...staying.slice(1), "new name"], manifest("1", "jest -t fast"), "Speed up CI (#13)");
  code.commit({ "other/conftest.py": "" });
  for (const version of ["2", "3"]) await report([...staying.slice(2), "new name"], manifest(version, "jest -t fast"));
  await runScan(winnow.runtime, (await startScan(ctx)).id);
  await matchTests(ctx);

  const entries = await ledgerOf(ctx);
  expect(entries).toMatchObject([
    { title: "dropped", kind: "retired", who: "Pat Person", pullRequest: 12, evidence: { commit: tidied } },
    { title: "parked", kind: "skipped", who: "Pat Person", pullRequest: 12 },
    { title: "quiet", kind: "vanished", who: null },
    { title: "slow", kind: "excluded", pullRequest: 13, evidence: { commit: faster, files: ["package.json"] } },
  ]);
  await expect(restoreEntry(await winnow.member(ctx, "viewer"), entries[0].id)).rejects.toThrow("reviewer role");
  const { number } = await restoreEntry(ctx, entries[0].id);
  expect(await ctx.db.proposal.findFirst({ where: { workspaceId: ctx.workspace.id, number } })).toMatchObject({
    kind: "restore",
    request: { commit: tidied, test: { file: "shop.test.js", title: "dropped" } },
  });
});

test("a plan's history tells of removals that Winnow did not deliver, and of returns", async () => {
  const team = await shop.openShop(winnow);
  const [add, , total] = shop.CART_TESTS;
  team.specs.commit(shop.planFile(shop.CART, [add, ["cart-sum", "AC-3", total[0]]]), { message: "Tidy the cart (#4)" });
  const plan = team.specs.read(planPath(shop.SEARCH));
  const merged = plan
    .replace(/ {2}- test_id: search-twin.*200\.\n/s, "")
    .replace('works."', 'works.; AC-2: search-twin works."');
  team.specs.commit({ [planPath(shop.SEARCH)]: merged }, { message: "Curate" });
  const pass = {
    curation_pr_url: "https://github.com/shop/specs/pull/9",
    scope: "dedup",
    affected_test_ids: [shop.DUPLICATE, "search-basic"],
    affected_feature_correlation_ids: [shop.SEARCH],
  };
  team.orchestration.append(
    shop.CART_LOG,
    shop.eventLine(shop.TASK, "regression_suite_curated", pass, "2100-01-01T00:00:00Z"),
  );
  await team.scan();
  expect(await ledgerOf(team.ctx)).toMatchObject([
    { title: shop.ORPHAN, kind: "retired", who: "Pat Person", pullRequest: 4, canBeRestored: true },
    { title: shop.DUPLICATE, kind: "merged", pullRequestUrl: pass.curation_pr_url },
  ]);

  team.specs.commit(shop.planFile(shop.CART, shop.CART_TESTS), { message: "Undo" });
  await team.scan();
  expect(await ledgerOf(team.ctx)).toMatchObject([{ ending: "Put back by Pat Person: Undo" }, { ending: null }]);
});

test("a delivered pass has one entry for each test, with its approver and pull request", async () => {
  const team = await shop.openShop(winnow);
  await team.draft();
  await team.deliver();
  await team.land();
  await team.scan();
  const shared = { source: "delivery", who: "Olga Owner", pullRequest: 1, evidence: { proposal: 1 } };
  expect(await ledgerOf(team.ctx)).toMatchObject([
    { ...shared, title: shop.ORPHAN, kind: "retired" },
    { ...shared, title: shop.DUPLICATE, kind: "merged", why: expect.stringContaining("search-basic") },
  ]);
});

test("a test that a proposal took out of the code has one entry, which its restore ends", async () => {
  const { team } = await openCodeShop(winnow, { keeper: "...", old: "..." });
  await team.draftRemoval({ tests: [1], reason: "The feature is gone." });
  await team.deliver();
  await team.land("squash");
  await team.scan();
  await matchTests(team.ctx);
  const entries = await ledgerOf(team.ctx);
  expect(entries).toMatchObject([{ title: "old", kind: "retired", why: "The feature is gone.", test: 1 }]);

  const [{ id }] = entries;
  team.number = (await restoreEntry(team.ctx, id)).number;
  await team.work();
  await team.deliver();
  await team.land();
  expect(await ledgerOf(team.ctx)).toMatchObject([{ id, ending: "Restored by pull request #2." }]);
});
