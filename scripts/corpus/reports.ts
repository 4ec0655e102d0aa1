import assert from "node:assert/strict";
import { createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { readReport, UnreadableReport } from "@/lib/formats/reports/read";
import { nameKey } from "@/lib/formats/reports/report";
import type { Report } from "./report";

type Expected = Record<string, unknown>;

async function checkFile(path: string, expected: Expected): Promise<void> {
  if (expected.error) return assert.rejects(readReport(createReadStream(path)), UnreadableReport);
  const report = await readReport(createReadStream(path));
  assert.equal(report.format, expected.format);
  if (report.kind !== "tests") return;
  const counts = Object.fromEntries(Object.keys(report.counts).map((key) => [key, expected[key] ?? 0]));
  assert.deepEqual(report.counts, counts);
  assert.equal(new Set(report.results.map(nameKey)).size, report.results.length, "Two results have one name.");
}

/** Real runners' reports, with the counts that an independent script found in them. */
export async function checkReports(folder: string, report: Report): Promise<void> {
  const files: Record<string, Expected> = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
  for (const [file, expected] of Object.entries(files)) {
    await report.check(`reports: ${file}`, () => checkFile(join(folder, file), expected));
  }
}
