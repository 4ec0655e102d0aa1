import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";

const PIECE_BYTES = 64 * 1024;

const quoted = (name: string): string => `"${name.replaceAll("\\", "/").replace(/["\r\n]/g, encodeURIComponent)}"`;

/** Synchronous, since a stream for each of a thousand small files costs more than sending them. */
function* contentOf(path: string): Iterable<Buffer> {
  const file = openSync(path, "r");
  try {
    const room = Buffer.allocUnsafe(PIECE_BYTES);
    for (let size = readSync(file, room); size > 0; size = readSync(file, room))
      yield Buffer.from(room.subarray(0, size));
  } finally {
    closeSync(file);
  }
}

/** Both ends pay for each piece, however small. */
async function* inLargePieces(pieces: Iterable<Buffer>): AsyncIterable<Uint8Array> {
  const waiting: Buffer[] = [];
  let size = 0;
  for (const piece of pieces) {
    if (size >= PIECE_BYTES) {
      yield Buffer.concat(waiting.splice(0));
      size = 0;
    }
    waiting.push(piece);
    size += piece.length;
  }
  yield Buffer.concat(waiting);
}

/** A multipart form that opens each file only when its turn comes. */
export function formOf(paths: string[]): { type: string; body: AsyncIterable<Uint8Array> } {
  const boundary = randomUUID();
  function* pieces(): Iterable<Buffer> {
    for (const path of paths) {
      yield Buffer.from(
        `--${boundary}\r\nContent-Disposition: form-data; name="file"; filename=${quoted(path)}\r\n\r\n`,
      );
      yield* contentOf(path);
      yield Buffer.from("\r\n");
    }
    yield Buffer.from(`--${boundary}--\r\n`);
  }
  return { type: `multipart/form-data; boundary=${boundary}`, body: inLargePieces(pieces()) };
}
