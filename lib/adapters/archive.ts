import { createReadStream, createWriteStream } from "node:fs";
import { link, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";

/** Writes gzipped JSON lines that only this account can read. The file appears whole or not at all, and never replaces another. */
export async function writeArchive(file: string, records: AsyncIterable<unknown>): Promise<void> {
  const draft = `${file}.${process.pid}.partial`;
  async function* lines(): AsyncIterable<string> {
    for await (const record of records) yield `${JSON.stringify(record)}\n`;
  }
  try {
    await pipeline(lines, createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }));
    await link(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Throws, after the records before it, at the point where the file is damaged or cut short. */
export async function* readArchive(file: string): AsyncGenerator<unknown> {
  const text = createGunzip();
  // A failure on either side ends `text` with that error, which the reader below rethrows.
  pipeline(createReadStream(file), text).catch(() => {});
  try {
    for await (const line of createInterface({ input: text, crlfDelay: Number.POSITIVE_INFINITY }))
      yield JSON.parse(line);
  } finally {
    text.destroy();
  }
}
