import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Spooled } from "@/lib/adapters/files/spool";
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

async function reading<Value>(content: Spooled, read: (bytes: Uint8Array) => Value): Promise<CsvReading<Value>> {
  try {
    return { value: read(typeof content === "string" ? await readFile(content) : content) };
  } catch (error) {
    if (error instanceof UnreadableCsv) return { refusal: error.message };
    throw error;
  }
}

export const previewCsv = (content: Spooled): Promise<CsvReading<Preview>> =>
  reading(content, (bytes) => previewOf(readTable(bytes)));

export const readCsv = (input: { content: Spooled; mapping: Mapping; now: number }): Promise<CsvReading<CsvHistory>> =>
  reading(input.content, (bytes) => {
    const table = readTable(bytes);
    const runs = inOrder(runsOf(table, input.mapping, input.now), input.now);
    return { digest: createHash("sha256").update(bytes).digest("hex"), rows: table.rows.length, runs };
  });
