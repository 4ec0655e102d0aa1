import { type FileHandle, open } from "node:fs/promises";

/** A small file's bytes, or else the path that holds them. */
export type Spooled = Uint8Array | string;

/** From this size on, a file goes to disk. */
const SPOOLED_BYTES = 1024 * 1024;

/** Takes in a whole stream with little memory. Past the limit it stops, and gives a size that is over it. */
export async function spool(
  chunks: AsyncIterable<Uint8Array>,
  path: string,
  mostBytes: number,
): Promise<{ content: Spooled; size: number }> {
  let file: FileHandle | undefined;
  let [size, written] = [0, 0];
  const waiting: Uint8Array[] = [];
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > mostBytes) break;
      waiting.push(chunk);
      if (size - written < SPOOLED_BYTES) continue;
      file ??= await open(path, "w", 0o600);
      await file.writeFile(Buffer.concat(waiting.splice(0)));
      written = size;
    }
    const rest = Buffer.concat(waiting);
    await file?.writeFile(rest);
    return { content: file ? path : rest, size };
  } finally {
    await file?.close();
  }
}
