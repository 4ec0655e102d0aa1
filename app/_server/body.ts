import { ServiceError } from "@/lib/services/errors";
import { readAtMost } from "@/lib/services/read-at-most";

export async function* chunksOf({ body }: Request): AsyncIterable<Uint8Array> {
  yield* (body ?? []) as AsyncIterable<Uint8Array>;
}

export const readBody = (request: Request, mostMegabytes: number): Promise<Buffer> =>
  readAtMost(chunksOf(request), mostMegabytes, "The request");

export function parseJson(text: string, what: string): unknown {
  try {
    return text === "" ? {} : JSON.parse(text);
  } catch {
    throw new ServiceError("invalid", `${what} is not JSON.`);
  }
}
