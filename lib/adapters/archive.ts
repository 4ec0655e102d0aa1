import { createReadStream, createWriteStream } from "node:fs";
import { link, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";

const LONGEST_LINE_MEGABYTES = 256;
const LINE_END = 0x0a;

/** Whatever is written must be readable again, so both directions pass through this. */
async function* withLinesLimited(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let length = 0;
  for await (const chunk of chunks) {
    const end = chunk.indexOf(LINE_END);
    length += end === -1 ? chunk.length : end;
    if (length > LONGEST_LINE_MEGABYTES * 1024 ** 2)
      throw new Error(`a record is over the limit of ${LONGEST_LINE_MEGABYTES} MB`);
    if (end !== -1) length = chunk.length - 1 - chunk.lastIndexOf(LINE_END);
    yield chunk;
  }
}

/** Writes gzipped JSON lines that only this account can read. The file appears whole or not at all, and never replaces another. */
export async function writeArchive(file: string, records: AsyncIterable<unknown>): Promise<void> {
  const draft = `${file}.${process.pid}.partial`;
  async function* lines(): AsyncIterable<Buffer> {
    for await (const record of records) yield Buffer.from(`${JSON.stringify(record)}\n`);
  }
  try {
    await pipeline(lines, withLinesLimited, createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }));
    await link(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Throws, after the records before it, at the point where the file is damaged or cut short. */
export async function* readArchive(file: string): AsyncGenerator<unknown> {
  const text = new PassThrough();
  // A failure anywhere ends `text` with that error, which the reader below rethrows.
  pipeline(createReadStream(file), createGunzip(), withLinesLimited, text).catch(() => {});
  try {
    for await (const line of createInterface({ input: text, crlfDelay: Number.POSITIVE_INFINITY }))
      yield JSON.parse(line);
  } finally {
    text.destroy();
  }
}
