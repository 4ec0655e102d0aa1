import { expect, test } from "vitest";
import { mappingFor } from "@/lib/formats/history-csv/mapping";
import { installationForFile } from "@/testing/installation-for-file";
import { filesOf } from "@/testing/reports";
import { deleteRun } from "../results/delete-run";
import { getRun } from "../results/view-run";
import { previewHistory } from "./csv-file";
import { importHistory } from "./import-history";

const winnow = await installationForFile();
const code = winnow.repository({ "shop.test.js": "" });
const PAST = "Cycle;Name;Verdict;LastRun\n1;a;0;2020-01-05\n1;a;1;2020-01-05\n1;b;0;2020-01-05\n2;a;0;2020-01-05\n";

async function importText(ctx, text, details = {}) {
  const file = () => filesOf({ "past.csv": text })[0];
  return importHistory(ctx, { ...details, mapping: mappingFor(await previewHistory(ctx, file())) }, file());
}

test("runs keep their order, a repeated test that failed is no flake, and nothing counts twice", async () => {
  const ctx = await winnow.connect({ code });
  expect(await importText(ctx, PAST)).toMatchObject({
    runs: 2,
    tests: 2,
    counts: { total: 4 },
    filters: { days: "all" },
  });
  const [first, second] = [await getRun(ctx, 1), await getRun(ctx, 2)];
  expect(first).toMatchObject({ source: "csv", commit: null, build: "1", failed: 1, flaky: 0, total: 2 });
  expect([first.receipts[0].fileName, first.startedAt < second.startedAt]).toEqual(["past.csv", true]);

  expect(await importText(ctx, PAST)).toMatchObject({ runs: 0, knownRuns: 2 });
  expect(await importText(ctx, `${PAST}3;a;1;2020-01-06`)).toMatchObject({ runs: 1, knownRuns: 2 });
  await deleteRun(ctx, 2);
  expect(await importText(ctx, PAST)).toMatchObject({ runs: 1, knownRuns: 1 });
  expect(await importText(ctx, PAST, { job: "Nightly" })).toMatchObject({ runs: 2 });
});

test("one bad row, or a viewer, imports nothing", async () => {
  const ctx = await winnow.connect({ code });
  await expect(importText(ctx, `${PAST}3;a;1;2020-13-45`)).rejects.toThrow('Line 6: "2020-13-45" is not a date');
  await expect(importText(await winnow.member(ctx, "viewer"), PAST)).rejects.toThrow("reviewer role");
  expect(await ctx.db.run.count({ where: { workspaceId: ctx.workspace.id } })).toBe(0);
});
