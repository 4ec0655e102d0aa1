import { ServiceError } from "./errors";

/** Stops reading at the limit, whatever length the sender claims. */
export async function readAtMost(chunks: AsyncIterable<Uint8Array>, megabytes: number, what: string): Promise<Buffer> {
  const read: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > megabytes * 1024 ** 2)
      throw new ServiceError("invalid", `${what} is over the limit of ${megabytes} MB.`);
    read.push(chunk);
  }
  return Buffer.concat(read);
}
