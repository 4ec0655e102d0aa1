import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "@/lib/engines/collections";
import { marksOf, tally } from "@/lib/engines/health/cofailure/tally";
import { listResultPairs } from "@/lib/services/co-failures/list-pairs";
import { getCoFailureSummary } from "@/lib/services/co-failures/summary";
import type { WorkspaceContext } from "@/lib/services/context";
import { readableHistory } from "@/lib/services/results/history";
import { readTableQuery } from "@/lib/services/table";
import { openInstallation } from "@/testing/installation";
import { addRun, resultOf } from "@/testing/results";
import type { Report } from "./report";

const EARLIER_RUNS = 224;

async function importHistory(ctx: WorkspaceContext, file: string): Promise<void> {
  const rows = readFileSync(file, "utf8")
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(";"));
  for (const [build, results] of groupBy(rows, (row) => row[7])) {
    await addRun(
      ctx,
      results.map(([, name = "", ms, , , , verdict]) =>
        resultOf(name, verdict === "1" ? "failed" : "passed", { file: "", durationMs: Number(ms), message: null }),
      ),
      { source: "csv", commit: null, build, startedAt: new Date(`${results[0]?.[4]}Z`) },
    );
  }
}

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
    await importHistory(ctx, join(folder, "iofrol.csv"));
    await checkCoFailures(ctx, report);
  } finally {
    await winnow.close();
  }
}
