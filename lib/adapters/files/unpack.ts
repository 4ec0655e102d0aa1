import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { crc32, createGunzip } from "node:zlib";
import { type Entry, getFileNameLowLevel, openPromise, type ZipFile } from "yauzl";
import { formatBytes } from "@/lib/formats/figures";
import { messageOf } from "@/lib/formats/problem";
import { plural } from "@/lib/formats/text";

type Chunks = AsyncIterable<Uint8Array>;

/** The fault of a gzip or zip file, as opposed to that of something in it. */
export class BadArchive extends Error {}

export interface Unpacked {
  /** Its path in a zip. Null for the file itself. */
  entry: string | null;
  /** Read these, or leave them, before taking the next. */
  chunks: Chunks;
}

const BYTES_PER_READ = 64 * 1024;
const isGzip = (head: Uint8Array): boolean => head[0] === 0x1f && head[1] === 0x8b;
const isZip = (head: Uint8Array): boolean => head[0] === 0x50 && head[1] === 0x4b && (head[2] === 3 || head[2] === 5);

const damaged = (kind: string, error: unknown): BadArchive =>
  error instanceof BadArchive
    ? error
    : new BadArchive(`The ${kind} is damaged or cut short (${messageOf(error).replace(/\.(\s.*)?$/s, "")}).`);

function headOf(path: string): Buffer {
  const file = openSync(path, "r");
  try {
    const head = Buffer.allocUnsafe(BYTES_PER_READ);
    return head.subarray(0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}

/** Most files fit in their head, and a stream for each would cost more than parsing them. */
async function* fileChunks(path: string, head: Buffer): Chunks {
  yield head;
  if (head.length === BYTES_PER_READ) yield* createReadStream(path, { start: head.length });
}

async function* gunzipped(chunks: Chunks): Chunks {
  try {
    // A failure on either side ends the last stream with that error.
    yield* pipeline(Readable.from(chunks), createGunzip({ chunkSize: BYTES_PER_READ }), () => {});
  } catch (error) {
    throw damaged("gzip file", error);
  }
}

async function* entryChunks(zip: ZipFile, entry: Entry): Chunks {
  if (entry.isEncrypted()) throw new BadArchive("The zip is protected by a password.");
  try {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error("a checksum does not match");
  } catch (error) {
    throw damaged("zip", error);
  }
}

async function* zipEntries(path: string, mostEntries: number): AsyncIterable<Unpacked> {
  let zip: ZipFile | undefined;
  try {
    // Names are only shown, never written to, so yauzl need not refuse the odd ones.
    zip = await openPromise(path, { autoClose: false, decodeStrings: false });
    if (zip.entryCount > mostEntries)
      throw new BadArchive(`The zip is over the limit of ${plural(mostEntries, "entry", "entries")}.`);
    for await (const entry of zip.eachEntry()) {
      const name = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      if (name.endsWith("/")) continue;
      const chunks = entryChunks(zip, entry);
      yield { entry: name, chunks: /\.gz$/i.test(name) ? gunzipped(chunks) : chunks };
    }
  } catch (error) {
    throw damaged("zip", error);
  } finally {
    zip?.close();
  }
}

/** Streams a zip's entries, a gzip's content, or any other file as it is. It blocks briefly, so call it on a thread. */
export async function* unpack(path: string, most: { bytes: number; entries: number }): AsyncIterable<Unpacked> {
  let size = 0;
  async function* counted(chunks: Chunks): Chunks {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > most.bytes) throw new BadArchive(`It expands to more than the limit of ${formatBytes(most.bytes)}.`);
      yield chunk;
    }
  }
  const head = headOf(path);
  if (isZip(head)) {
    for await (const { entry, chunks } of zipEntries(path, most.entries)) yield { entry, chunks: counted(chunks) };
  } else {
    const chunks = fileChunks(path, head);
    yield { entry: null, chunks: counted(isGzip(head) ? gunzipped(chunks) : chunks) };
  }
}
