import { join } from "node:path";
import { spool } from "@/lib/adapters/files/spool";
import { withScratchFolder } from "@/lib/adapters/scratch";
import { ranOutOfMemory } from "@/lib/adapters/thread";
import { formatBytes } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import type { Runtime } from "../context";
import { ServiceError } from "../errors";
import { FILE_LIMITS, UPLOAD_LIMITS } from "./limits";
import { type Labels, type Reading, refusal } from "./read-spooled";

export interface IncomingFile {
  name: string;
  /** Read before the next file is taken. */
  chunks: AsyncIterable<Uint8Array>;
}

export type IncomingFiles = AsyncIterable<IncomingFile> | Iterable<IncomingFile>;

const LONGEST_NAME = 300;
const resultCount = (reading: Reading): number =>
  "report" in reading && reading.report.kind === "tests" ? reading.report.results.length : 0;

const tooLarge = (limit: string): ServiceError =>
  new ServiceError("invalid", `The upload is over the limit of ${limit}, so nothing was stored. Send it in parts.`);

/** Each file waits on disk, so that a slow sender never holds up the reader thread. */
export function readFiles(
  runtime: Runtime,
  files: IncomingFiles,
  labels: Labels,
  signal?: AbortSignal,
): Promise<Reading[]> {
  async function read(path: string, fileName: string): Promise<Reading[]> {
    try {
      return await runtime.readers.run("readSpooled", { path, fileName, labels, limits: FILE_LIMITS }, { signal });
    } catch (error) {
      if (ranOutOfMemory(error)) return [refusal(fileName, "It takes too much memory to read. Split it into shards.")];
      throw error;
    }
  }

  return withScratchFolder(async (folder) => {
    const path = join(folder, "file");
    const readings: Reading[] = [];
    let [bytes, results] = [0, 0];
    for await (const { name, chunks } of files) {
      if (readings.length >= UPLOAD_LIMITS.files) throw tooLarge(plural(UPLOAD_LIMITS.files, "file"));
      const fileName = name.slice(-LONGEST_NAME) || "report";
      const size = await spool(chunks, path, FILE_LIMITS.bytes);
      bytes += Math.min(size, FILE_LIMITS.bytes);
      if (bytes > UPLOAD_LIMITS.bytes) throw tooLarge(formatBytes(UPLOAD_LIMITS.bytes));
      const inFile =
        size > FILE_LIMITS.bytes
          ? [refusal(fileName, `It is over the limit of ${formatBytes(FILE_LIMITS.bytes)}.`)]
          : await read(path, fileName);
      for (const reading of inFile) {
        readings.push(reading);
        results += resultCount(reading);
      }
      if (results > UPLOAD_LIMITS.results) throw tooLarge(plural(UPLOAD_LIMITS.results, "result"));
    }
    return readings;
  });
}
