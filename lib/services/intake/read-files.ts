import { join } from "node:path";
import { spool } from "@/lib/adapters/files/spool";
import { withScratchFolder } from "@/lib/adapters/scratch";
import { ranOutOfMemory } from "@/lib/adapters/thread";
import { formatBytes } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import type { Runtime } from "../context";
import { ServiceError } from "../errors";
import { FILE_LIMITS, UPLOAD_LIMITS } from "./limits";
import { type Labels, type Reading, refusal, type SpooledFile } from "./read-spooled";

export interface IncomingFile {
  name: string;
  /** Read before the next file is taken. */
  chunks: AsyncIterable<Uint8Array>;
}

export type IncomingFiles = AsyncIterable<IncomingFile> | Iterable<IncomingFile>;

const LONGEST_NAME = 300;
const BATCH_BYTES = 256 * 1024;
const resultCount = (reading: Reading): number =>
  "report" in reading && reading.report.kind === "tests" ? reading.report.results.length : 0;

const tooLarge = (limit: string): ServiceError =>
  new ServiceError("invalid", `The upload is over the limit of ${limit}, so nothing was stored. Send it in parts.`);

async function readBatch(
  runtime: Runtime,
  files: SpooledFile[],
  labels: Labels,
  signal?: AbortSignal,
): Promise<Reading[]> {
  const [first] = files;
  if (!first) return [];
  try {
    return await runtime.readers.run("readSpooled", { files, labels, limits: FILE_LIMITS }, { signal });
  } catch (error) {
    if (!ranOutOfMemory(error)) throw error;
  }
  if (files.length === 1) return [refusal(first.fileName, "It takes too much memory to read. Split it into shards.")];
  const readings: Reading[][] = [];
  for (const file of files) readings.push(await readBatch(runtime, [file], labels, signal));
  return readings.flat();
}

/**
 * Files are taken in whole before they are read, so that a slow sender never holds up the reader thread. Small ones go
 * to it in batches, since a call for each would cost more than parsing them. It reads one batch while the next arrives.
 */
export function readFiles(
  runtime: Runtime,
  files: IncomingFiles,
  labels: Labels,
  signal?: AbortSignal,
): Promise<Reading[]> {
  return withScratchFolder(async (folder) => {
    const [readings, batch]: [Reading[], SpooledFile[]] = [[], []];
    const taken = { files: 0, bytes: 0, results: 0 };
    let bytesSent = 0;
    let underWay: Promise<Reading[]> | null = null;
    async function collect(): Promise<void> {
      for (const reading of (await underWay) ?? []) {
        readings.push(reading);
        taken.results += resultCount(reading);
      }
      underWay = null;
      if (taken.results > UPLOAD_LIMITS.results) throw tooLarge(plural(UPLOAD_LIMITS.results, "result"));
    }
    async function send(): Promise<void> {
      await collect();
      bytesSent = taken.bytes;
      underWay = readBatch(runtime, batch.splice(0), labels, signal);
      // `collect` throws its error, unless the upload has failed by then.
      underWay.catch(() => {});
    }

    for await (const { name, chunks } of files) {
      if (++taken.files > UPLOAD_LIMITS.files) throw tooLarge(plural(UPLOAD_LIMITS.files, "file"));
      const fileName = name.slice(-LONGEST_NAME) || "report";
      const { content, size } = await spool(chunks, join(folder, "file"), FILE_LIMITS.bytes);
      taken.bytes += size;
      if (taken.bytes > UPLOAD_LIMITS.bytes) throw tooLarge(formatBytes(UPLOAD_LIMITS.bytes));
      if (size > FILE_LIMITS.bytes)
        readings.push(refusal(fileName, `It is over the limit of ${formatBytes(FILE_LIMITS.bytes)}.`));
      else batch.push({ fileName, content });
      const isOnDisk = typeof content === "string";
      if (isOnDisk || taken.bytes - bytesSent >= BATCH_BYTES) await send();
      // The next file will take its place.
      if (isOnDisk) await collect();
    }
    await send();
    await collect();
    return readings;
  });
}
