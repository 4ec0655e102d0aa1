import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Mapping, Preview } from "@/lib/formats/history-csv/mapping";
import { inOrder, type TimedRun } from "@/lib/formats/history-csv/order";
import { previewOf } from "@/lib/formats/history-csv/preview";
import { runsOf } from "@/lib/formats/history-csv/runs";
import { readTable, UnreadableCsv } from "@/lib/formats/history-csv/table";

/** An error loses its class between threads. */
export type CsvReading<Value> = { value: Value } | { refusal: string };

export interface CsvHistory {
  digest: string;
  rows: number;
  runs: TimedRun[];
}

async function reading<Value>(path: string, read: (bytes: Buffer) => Value): Promise<CsvReading<Value>> {
  try {
    return { value: read(await readFile(path)) };
  } catch (error) {
    if (error instanceof UnreadableCsv) return { refusal: error.message };
    throw error;
  }
}

export const previewCsv = (path: string): Promise<CsvReading<Preview>> =>
  reading(path, (bytes) => previewOf(readTable(bytes)));

export const readCsv = (input: { path: string; mapping: Mapping; now: number }): Promise<CsvReading<CsvHistory>> =>
  reading(input.path, (bytes) => {
    const table = readTable(bytes);
    const runs = inOrder(runsOf(table, input.mapping, input.now), input.now);
    return { digest: createHash("sha256").update(bytes).digest("hex"), rows: table.rows.length, runs };
  });
