import { open } from "node:fs/promises";

const BYTES_PER_WRITE = 1024 * 1024;

/** Writes a stream to a file, and returns its size. Past the limit it stops, and returns a size that is over it. */
export async function spool(chunks: AsyncIterable<Uint8Array>, path: string, mostBytes: number): Promise<number> {
  const file = await open(path, "w", 0o600);
  let [size, written] = [0, 0];
  const waiting: Uint8Array[] = [];
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > mostBytes) return size;
      waiting.push(chunk);
      if (size - written < BYTES_PER_WRITE) continue;
      await file.writeFile(Buffer.concat(waiting.splice(0)));
      written = size;
    }
    await file.writeFile(Buffer.concat(waiting));
    return size;
  } finally {
    await file.close();
  }
}
