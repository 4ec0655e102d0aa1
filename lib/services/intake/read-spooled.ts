import { createHash } from "node:crypto";
import type { Spooled } from "@/lib/adapters/files/spool";
import { BadArchive, unpack } from "@/lib/adapters/files/unpack";
import { type Checkout, pathInRepository, withoutRoot } from "@/lib/formats/checkout-paths";
import { noDetails } from "@/lib/formats/reports/json/mutation";
import { ForeignFile } from "@/lib/formats/reports/limits";
import { readReport, UnreadableReport } from "@/lib/formats/reports/read";
import type { Report, TestResult } from "@/lib/formats/reports/report";
import { type Packed, packReport } from "../proof/packed";
import type { FileLimits } from "./limits";

export interface ReadReport {
  fileName: string;
  digest: string;
  report: Report;
  /** Of a mutation report: its kills, packed, or else why they are not kept. */
  kills?: Packed | { refusal: string };
}

/** `skipped` is for what lies beside the reports in a zip. */
export interface UnreadFile {
  fileName: string;
  status: "refused" | "skipped";
  reason: string;
}

export type Reading = ReadReport | UnreadFile;

export interface Labels extends Checkout {
  variant: string;
}

export interface SpooledFile {
  fileName: string;
  content: Spooled;
}

interface Batch {
  files: SpooledFile[];
  labels: Labels;
  limits: FileLimits;
}

/** A log may start like JSON or XML, and is no damaged report for that. */
const REPORT_NAME = /\.(?:xml|(?:nd)?jsonl?|info|lcov)(?:\.gz)?$/i;

export const refusal = (fileName: string, reason: string): UnreadFile => ({ fileName, status: "refused", reason });

/** Gives each test the name that it has on every machine. Some runners put the file's path in a suite or a title. */
function relabel(results: TestResult[], labels: Labels): void {
  const paths = new Map<string, string>();
  // Neighbours go on sharing one suite, which then crosses to the server's thread once.
  let last: (Pick<TestResult, "file" | "suite"> & { localSuite: string[] }) | undefined;
  for (const result of results) {
    const file = paths.get(result.file) ?? pathInRepository(result.file, labels);
    paths.set(result.file, file);
    const local = (text: string): string => (text === result.file ? file : withoutRoot(text, labels));
    if (last?.suite !== result.suite || last.file !== result.file)
      last = { file: result.file, suite: result.suite, localSuite: result.suite.map(local) };
    result.suite = last.localSuite;
    result.title = local(result.title);
    result.file = file;
    if (labels.variant) result.variant = result.variant ? `${result.variant}, ${labels.variant}` : labels.variant;
  }
}

async function readOne(fileName: string, chunks: AsyncIterable<Uint8Array>, labels: Labels): Promise<ReadReport> {
  // Of the unpacked bytes, so that a report counts once however it was packed.
  const hash = createHash("sha256").update(`${labels.variant}\0`);
  async function* hashed(): AsyncIterable<Uint8Array> {
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }
  const details = noDetails();
  const report = await readReport(hashed(), details);
  if (report.kind === "tests") relabel(report.results, labels);
  const kills = report.kind === "mutation" && { kills: await packReport(details) };
  return { fileName, digest: hash.digest("hex"), report, ...kills };
}

/** One reading for a report, or one for each entry of a zip. */
async function readFile({ fileName, content }: SpooledFile, { labels, limits }: Batch): Promise<Reading[]> {
  const readings: Reading[] = [];
  try {
    for await (const { entry, chunks } of unpack(content, limits)) {
      const name = entry === null ? fileName : `${fileName}/${entry}`;
      try {
        readings.push(await readOne(name, chunks, labels));
      } catch (error) {
        if (!(error instanceof UnreadableReport)) throw error;
        const isExtra = entry !== null && (error instanceof ForeignFile || !REPORT_NAME.test(entry));
        readings.push({ fileName: name, status: isExtra ? "skipped" : "refused", reason: error.message });
      }
    }
  } catch (error) {
    if (error instanceof BadArchive) return [refusal(fileName, error.message)];
    throw error;
  }
  const hasReport = readings.some((reading) => "report" in reading || reading.status === "refused");
  return hasReport ? readings : [refusal(fileName, "The zip holds no report."), ...readings];
}

export async function readSpooled(batch: Batch): Promise<Reading[]> {
  const readings: Reading[][] = [];
  for (const file of batch.files) readings.push(await readFile(file, batch));
  return readings.flat();
}
