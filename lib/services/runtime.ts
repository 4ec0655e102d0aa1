import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { pino } from "pino";
import { clearLeftoverRuns } from "@/lib/adapters/commands/folder";
import { openDatabase } from "@/lib/adapters/database/open";
import { clearLeftoverLogins } from "@/lib/adapters/git/login";
import { startJobs } from "@/lib/adapters/jobs";
import { startLauncher } from "@/lib/adapters/processes/launcher";
import { loadSecret } from "@/lib/adapters/secrets";
import { startThread } from "@/lib/adapters/thread";
import type { SignInProvider } from "./access/providers";
import type { Runtime } from "./context";
import { READER_LIMITS } from "./intake/limits";
import type { ReaderTasks } from "./intake/reader-tasks";
import { createResultsCache } from "./results/cache";
import type { EngineTasks } from "./scan/engine-tasks";

export { packageRoot } from "@/lib/adapters/package-root";

export interface RuntimeOptions {
  dataDir: string;
  publicUrl: string;
  databaseUrl?: string;
  secret?: string;
  signInProviders?: SignInProvider[];
  logLevel?: string;
  now?: () => Date;
}

export interface OpenRuntime extends Runtime {
  close(): Promise<void>;
}

/** Opens and migrates the database, and starts the queue. Nothing takes jobs from it until `startWorkers`. */
export async function openRuntime(options: RuntimeOptions): Promise<OpenRuntime> {
  startLauncher();
  const dataDir = resolve(options.dataDir);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await clearLeftoverLogins();
  await clearLeftoverRuns();
  const log = pino({ level: options.logLevel ?? "info", timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
  const onError = (error: unknown): void => log.error({ err: error }, "Background work failed");

  const database = await openDatabase({ dataDir, url: options.databaseUrl, onError });
  const jobs = await startJobs(database, onError);
  const engines = startThread<EngineTasks>("engine-thread.js");
  const shutdown = new AbortController();
  const readers = startThread<ReaderTasks>("reader-thread.js", READER_LIMITS);
  return {
    db: database.db,
    locks: database.locks,
    jobs,
    engines,
    readers,
    results: createResultsCache(),
    log,
    dataDir,
    publicUrl: options.publicUrl.replace(/\/+$/, ""),
    secret: options.secret ?? (await loadSecret(dataDir)),
    signInProviders: options.signInProviders ?? [],
    closing: shutdown.signal,
    now: options.now ?? (() => new Date()),
    async close() {
      shutdown.abort(new Error("Winnow is shutting down."));
      await jobs.stop();
      await engines.stop();
      await readers.stop();
      await database.close();
    },
  };
}
