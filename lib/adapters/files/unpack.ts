import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { crc32, createGunzip } from "node:zlib";
import { type Entry, fromBufferPromise, getFileNameLowLevel, openPromise, type ZipFile } from "yauzl";
import { formatBytes } from "@/lib/formats/figures";
import { messageOf } from "@/lib/formats/problem";
import { plural } from "@/lib/formats/text";
import type { Spooled } from "./spool";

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

const headOf = async (content: Spooled): Promise<Uint8Array> =>
  typeof content === "string" ? buffer(createReadStream(content, { end: 3 })) : content;

async function* chunksOf(content: Spooled): Chunks {
  yield* typeof content === "string" ? createReadStream(content) : [content];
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

async function* zipEntries(content: Spooled, mostEntries: number): AsyncIterable<Unpacked> {
  let zip: ZipFile | undefined;
  try {
    // Names are only shown, never written to, so yauzl need not refuse the odd ones.
    const options = { autoClose: false, decodeStrings: false };
    zip = await (typeof content === "string"
      ? openPromise(content, options)
      : fromBufferPromise(Buffer.from(content), options));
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

/** Streams a zip's entries, a gzip's content, or any other file as it is. */
export async function* unpack(content: Spooled, most: { bytes: number; entries: number }): AsyncIterable<Unpacked> {
  let size = 0;
  async function* counted(chunks: Chunks): Chunks {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > most.bytes) throw new BadArchive(`It expands to more than the limit of ${formatBytes(most.bytes)}.`);
      yield chunk;
    }
  }
  const head = await headOf(content);
  if (isZip(head)) {
    for await (const { entry, chunks } of zipEntries(content, most.entries)) yield { entry, chunks: counted(chunks) };
  } else {
    const chunks = chunksOf(content);
    yield { entry: null, chunks: counted(isGzip(head) ? gunzipped(chunks) : chunks) };
  }
}
