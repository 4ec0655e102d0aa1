import type { ThreadLimits } from "@/lib/adapters/thread";

const GIGABYTE = 1024 ** 3;

export interface FileLimits {
  /** Of one file as it is sent, and of all that it expands to. */
  bytes: number;
  /** In one zip. */
  entries: number;
}

export const FILE_LIMITS: FileLimits = { bytes: 2 * GIGABYTE, entries: 20_000 };
export const UPLOAD_LIMITS = { files: 20_000, bytes: 4 * GIGABYTE, results: 1_000_000 };
export const MOST_CSV_BYTES = 200 * 1024 ** 2;
export const READER_LIMITS: ThreadLimits = { idleMs: 30_000, heapMegabytes: 1024 };
