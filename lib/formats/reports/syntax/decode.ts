import { decoderFor } from "../../text";
import { refuseBinary } from "../foreign";
import { MOST_BYTES, pastLimit } from "../limits";

const PIECE_BYTES = 64 * 1024;
const HEAD_BYTES = 4096;

function labelledEncoding(head: Buffer): string {
  const label = /^[^<{]*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/.exec(head.toString("latin1"))?.[1];
  // A label that could be read one byte at a time is not in UTF-16, whatever it says. ASCII is a part of UTF-8.
  if (!label || /^(?:utf|ucs|unicode|(?:us-)?ascii)/i.test(label)) return "utf-8";
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return "utf-8";
  }
}

/** The same bytes in small pieces, of which the first holds enough to tell the encoding. */
async function* inPieces(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let head: Buffer | null = Buffer.alloc(0);
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MOST_BYTES) throw pastLimit(MOST_BYTES / 2 ** 30, "GB");
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      if (head) head = Buffer.concat([head, piece]);
      if (head && head.length < HEAD_BYTES) continue;
      yield head ?? piece;
      head = null;
    }
  }
  if (head) yield head;
}

/** A byte order mark outranks the label of an XML file. Bytes that do not fit the encoding become U+FFFD. */
export async function* decode(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const piece of inPieces(chunks)) {
    if (!decoder) {
      const head = Buffer.from(piece.subarray(0, HEAD_BYTES));
      refuseBinary(head);
      decoder = decoderFor(head, () => labelledEncoding(head));
    }
    yield decoder.decode(piece, { stream: true });
  }
  yield decoder?.decode() ?? "";
}
