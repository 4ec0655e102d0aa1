import { setTimeout as sleep } from "node:timers/promises";
import PgBoss from "pg-boss";
import type { OpenDatabase } from "./database/open";

const QUEUES = [
  "scan",
  "operation",
  "pull_request",
  "notification",
  "matching",
  "code_scan",
  "artifacts",
  "diagnosis",
  "mutation",
  "harness",
  "dispatch",
  "ledger",
  "audit",
  "audit_checks",
  "audit_report",
  "audited_pull",
  "verification",
  "tick",
] as const;
export type Queue = (typeof QUEUES)[number];

const WATCH_EVERY_MS = 1000;
/** Workers are woken when they have a job, so they all but never need to look for themselves. */
const WORKER_OPTIONS = { pollingIntervalSeconds: 60 };
const QUEUES_WITH_DUE_JOBS = "SELECT DISTINCT name FROM pgboss.job WHERE state < 'active' AND start_after < now()";

/** A job only names the row to work on. The row says what is left, so a job that is lost or repeated does no harm. */
export interface Jobs {
  /** A job with the same id that is still waiting is not queued twice. Never call this inside a transaction. */
  send(queue: Queue, id: string, delayMs?: number): Promise<void>;
  work(queue: Queue, handle: (id: string) => Promise<void>): Promise<void>;
  stop(): Promise<void>;
}

export async function startJobs({ executeSql, locks }: OpenDatabase, onError: (error: unknown) => void): Promise<Jobs> {
  const boss = new PgBoss({
    db: { executeSql },
    schedule: false,
    archiveCompletedAfterSeconds: 600,
    deleteAfterHours: 1,
  });
  boss.on("error", onError);
  await locks.withLock("queues", async () => {
    await boss.start();
    for (const name of QUEUES)
      await boss.createQueue(name, { name, policy: "short", retryLimit: 0, expireInSeconds: 3600 });
  });
  const workers: { queue: Queue; id: string }[] = [];
  const wake = (name: unknown): void => {
    for (const { queue, id } of workers) if (queue === name) boss.notifyWorker(id);
  };

  const stopping = new AbortController();
  let watching: Promise<void> | undefined;
  /** Finds the jobs that were delayed, or sent by another process, with one query for all the workers. */
  async function watch(): Promise<void> {
    while (await sleep(WATCH_EVERY_MS, true, { signal: stopping.signal }).catch(() => false)) {
      const due = await executeSql(QUEUES_WITH_DUE_JOBS).catch(onError);
      for (const { name } of due?.rows ?? []) wake(name);
    }
  }

  return {
    async send(queue, id, delayMs) {
      const timing = delayMs
        ? { singletonKey: `${id} later`, startAfter: Math.ceil(delayMs / 1000) }
        : { singletonKey: id };
      await boss.send(queue, { id }, timing);
      wake(queue);
    },
    async work(queue, handle) {
      const id = await boss.work<{ id: string }>(queue, WORKER_OPTIONS, async (jobs) => {
        for (const job of jobs) await handle(job.data.id).catch(onError);
        // More may be waiting, and should not sit out a polling interval.
        wake(queue);
      });
      workers.push({ queue, id });
      watching ??= watch();
    },
    async stop() {
      stopping.abort();
      await watching;
      await boss.stop({ graceful: true, wait: true, timeout: 20_000 });
    },
  };
}
