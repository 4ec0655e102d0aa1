import { ServiceError } from "@/lib/services/errors";

export async function* chunksOf({ body }: Request): AsyncIterable<Uint8Array> {
  yield* (body ?? []) as AsyncIterable<Uint8Array>;
}

/** Stops reading at the limit, whatever length the request claims. */
export async function readBody(request: Request, mostMegabytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(request)) {
    size += chunk.length;
    if (size > mostMegabytes * 1024 * 1024)
      throw new ServiceError("invalid", `The request is over the limit of ${mostMegabytes} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function parseJson(text: string, what: string): unknown {
  try {
    return text === "" ? {} : JSON.parse(text);
  } catch {
    throw new ServiceError("invalid", `${what} is not JSON.`);
  }
}
