import { setTimeout as sleep } from "node:timers/promises";
import { ForgeBusy, ForgeError } from "../errors";

export interface Patience {
  /** For one request and its reply. */
  timeLimitMs: number;
  /** Before each further attempt. */
  pausesMs: number[];
  /** A rate limit that lasts longer is the caller's to wait for, since it may be holding a lock. */
  longestWaitMs: number;
}

export const PATIENCE: Patience = { timeLimitMs: 30_000, pausesMs: [500, 2000, 5000], longestWaitMs: 10_000 };

/**
 * Repeats the whole of the work, never one request: a write that seemed to fail may have happened, and only the look
 * that comes before it can tell.
 */
export async function persist<T>({ pausesMs, longestWaitMs }: Patience, work: () => Promise<T>): Promise<T> {
  for (const pauseMs of pausesMs) {
    try {
      return await work();
    } catch (error) {
      const waitMs = error instanceof ForgeBusy ? error.retryAt.getTime() - Date.now() : 0;
      const isWorthRepeating = error instanceof ForgeError ? error.isPassing : error instanceof ForgeBusy;
      if (!isWorthRepeating || waitMs > longestWaitMs) throw error;
      await sleep(Math.max(pauseMs, waitMs));
    }
  }
  return work();
}
