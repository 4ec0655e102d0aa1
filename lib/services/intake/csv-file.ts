import { join } from "node:path";
import { type Spooled, spool } from "@/lib/adapters/files/spool";
import { withScratchFolder } from "@/lib/adapters/scratch";
import { ranOutOfMemory } from "@/lib/adapters/thread";
import { formatBytes } from "@/lib/formats/figures";
import type { Preview } from "@/lib/formats/history-csv/mapping";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { MOST_CSV_BYTES } from "./limits";
import type { CsvReading } from "./read-csv";
import type { IncomingFile } from "./read-files";

export function withCsvFile<Value>(
  { name, chunks }: IncomingFile,
  read: (content: Spooled) => Promise<CsvReading<Value>>,
): Promise<Value> {
  const refusal = (cause: string): ServiceError => new ServiceError("invalid", `${name} cannot be imported. ${cause}`);
  return withScratchFolder(async (folder) => {
    const { content, size } = await spool(chunks, join(folder, "file"), MOST_CSV_BYTES);
    if (size > MOST_CSV_BYTES) throw refusal(`It is over the limit of ${formatBytes(MOST_CSV_BYTES)}.`);
    const reading = await read(content).catch((error) => {
      throw ranOutOfMemory(error) ? refusal("It takes too much memory to read. Split it.") : error;
    });
    if ("refusal" in reading) throw refusal(reading.refusal);
    return reading.value;
  });
}

/** Keeps nothing: the file is sent again to import it. */
export function previewHistory(ctx: WorkspaceContext, file: IncomingFile): Promise<Preview> {
  authorize(ctx, "upload");
  return withCsvFile(file, (content) => ctx.readers.run("previewCsv", content));
}
