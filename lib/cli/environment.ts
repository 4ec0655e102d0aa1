import { resolve } from "node:path";
import type { RuntimeOptions } from "@/lib/services/runtime";

/** Secrets come only from the environment, since flags show in the process list. */
export function storeOf(dataDir: string): Omit<RuntimeOptions, "publicUrl"> {
  return {
    dataDir: resolve(dataDir),
    databaseUrl: process.env.DATABASE_URL || undefined,
    secret: process.env.WINNOW_SECRET || undefined,
    logLevel: process.env.WINNOW_LOG_LEVEL || undefined,
  };
}

/** A repeated signal is absorbed: a terminal's Ctrl-C arrives once directly and once more through npm. */
export function stopSignal(): Promise<unknown> {
  return new Promise((resolveStop) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, resolveStop);
  });
}
