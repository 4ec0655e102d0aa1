import { messageOf } from "@/lib/formats/problem";
import { type QuarantineList, quarantineList } from "@/lib/formats/quarantine-list";
import { isServiceError } from "@/lib/services/errors";
import { callServer, type ServerOptions } from "./api-client";
import { cachePath, readCachedList, writeCachedList } from "./quarantine-cache";

export interface SourcedList {
  source: "server" | "cache" | "none";
  list: QuarantineList | null;
  fetchedAt: Date | null;
  /** Why the server's list is not used, or was not kept. */
  trouble: string | null;
}

/** A build waits for this. */
const TIME_LIMIT_MS = 15_000;

/** A server that refuses the token has been reached, and the cache must not get round it. */
const isRefusal = (error: unknown): boolean =>
  isServiceError(error) && ["unauthenticated", "forbidden"].includes(error.code);

async function fetchList(options: ServerOptions): Promise<QuarantineList> {
  const reply = quarantineList.safeParse(
    await callServer({ ...options, timeLimitMs: TIME_LIMIT_MS }, "GET", "/quarantine"),
  );
  if (!reply.success) throw new Error(`${options.server} did not answer as Winnow would.`);
  return reply.data;
}

export async function loadQuarantineList(options: ServerOptions & { cache?: string }): Promise<SourcedList> {
  const path = cachePath(options);
  try {
    const [list, fetchedAt] = [await fetchList(options), new Date()];
    const trouble = await writeCachedList(path, list, fetchedAt).then(
      () => null,
      (error: unknown) => `The list could not be cached: ${messageOf(error)}`,
    );
    return { source: "server", list, fetchedAt, trouble };
  } catch (error) {
    if (isRefusal(error)) throw error;
    const [cached, trouble] = [await readCachedList(path), messageOf(error)];
    if (!cached) return { source: "none", list: null, fetchedAt: null, trouble };
    return { source: "cache", list: cached.list, fetchedAt: new Date(cached.fetched_at), trouble };
  }
}
