import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { marksOf, tally } from "@/lib/engines/health/cofailure/tally";
import { listResultPairs } from "@/lib/services/co-failures/list-pairs";
import { getCoFailureSummary } from "@/lib/services/co-failures/summary";
import type { WorkspaceContext } from "@/lib/services/context";
import { importHistory } from "@/lib/services/intake/import-history";
import { readableHistory } from "@/lib/services/results/history";
import { readTableQuery } from "@/lib/services/table";
import { openInstallation } from "@/testing/installation";
import type { Report } from "./report";

const FILE = "iofrol.csv";
const EARLIER_RUNS = 224;

/** Id;Name;Duration;CalcPrio;LastRun;LastResults;Verdict;Cycle */
const MAPPING = {
  columns: { test: 1, duration: 2, time: 4, outcome: 6, run: 7 },
  outcomes: [
    ["0", "passed"],
    ["1", "failed"],
  ],
  unit: "ms",
  dateOrder: null,
  decimalMark: null,
};

async function checkCoFailures(ctx: WorkspaceContext, report: Report): Promise<void> {
  const { tests, runs } = await readableHistory(ctx, { days: "all" });
  await report.check("iofrol.csv has 1,941 tests in 320 runs", () => {
    assert.deepEqual([tests.length, runs.length], [1941, 320]);
  });

  const query = readTableQuery({ days: "all", until: String(EARLIER_RUNS), outages: "include" });
  const pairs = await listResultPairs(ctx, { ...query, pageSize: 10_000 });
  await report.check("its first 224 runs, with outages, have 1,041 pairs", () => assert.equal(pairs.total, 1041));

  const later = runs.slice(EARLIER_RUNS);
  const failedAgain = pairs.rows
    .map(({ a, b }) => tally(marksOf(later, a), marksOf(later, b)))
    .filter(({ both, onlyA, onlyB }) => both + onlyA + onlyB > 0);
  await report.check("822 of them fail again in the other 96", () => assert.equal(failedAgain.length, 822));
  await report.check("596 of those fail apart", () => {
    assert.equal(failedAgain.filter(({ onlyA, onlyB }) => onlyA + onlyB > 0).length, 596);
  });

  const without = await getCoFailureSummary(ctx, { ...query.filters, outages: undefined });
  report.note(`with ${without.outages.length} outages left out, there are ${without.pairs} pairs`);
}

/** Real CI history, on which the co-failure rule's answers are known. */
export async function checkHistory(folder: string, report: Report): Promise<void> {
  const winnow = await openInstallation();
  try {
    const ctx = await winnow.connect({ code: winnow.repository({ "README.md": "Robots\n" }) });
    await importHistory(ctx, { mapping: MAPPING }, { name: FILE, chunks: createReadStream(join(folder, FILE)) });
    await checkCoFailures(ctx, report);
  } finally {
    await winnow.close();
  }
}
