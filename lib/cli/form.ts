import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";

const quoted = (name: string): string => `"${name.replaceAll("\\", "/").replace(/["\r\n]/g, encodeURIComponent)}"`;

/** A multipart form that opens each file only when its turn comes. */
export function formOf(paths: string[]): { type: string; body: AsyncIterable<Uint8Array> } {
  const boundary = randomUUID();
  async function* body(): AsyncIterable<Uint8Array> {
    for (const path of paths) {
      yield Buffer.from(
        `--${boundary}\r\nContent-Disposition: form-data; name="file"; filename=${quoted(path)}\r\n\r\n`,
      );
      yield* createReadStream(path);
      yield Buffer.from("\r\n");
    }
    yield Buffer.from(`--${boundary}--\r\n`);
  }
  return { type: `multipart/form-data; boundary=${boundary}`, body: body() };
}
