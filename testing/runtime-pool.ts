import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { createResultsCache } from "@/lib/services/results/cache";
import type { OpenRuntime } from "@/lib/services/runtime";
import { openTestRuntime, type TestRuntimeOptions } from "./installation";
import { createDatabase } from "./postgres";

/** Deleting a few rows is quicker than truncating. As a replica, the database leaves foreign keys unchecked. */
const EMPTY_ALL = `DO $$ DECLARE name text; BEGIN
  SET LOCAL session_replication_role = replica;
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations' LOOP
    EXECUTE format('DELETE FROM %I', name);
  END LOOP;
  DELETE FROM pgboss.job;
  PERFORM setval(oid, 1, false) FROM pg_class WHERE relkind = 'S' AND relnamespace = 'public'::regnamespace;
END $$`;

const idle: OpenRuntime[] = [];

function openKept(options: TestRuntimeOptions): Promise<OpenRuntime> {
  const { folder, postgresPort } = inject("databases");
  const databaseUrl = postgresPort ? createDatabase(postgresPort) : undefined;
  return openTestRuntime({ ...options, databaseUrl, dataDir: mkdtempSync(join(folder, "data-")) });
}

/** Lends a test file the emptied database and the warm threads of the file before it, since starting them takes seconds. */
export async function borrowRuntime(options: TestRuntimeOptions): Promise<OpenRuntime> {
  if (options.databaseUrl) return openTestRuntime(options);
  const kept = idle.pop() ?? (await openKept(options));
  mkdirSync(options.dataDir, { recursive: true });
  let hasWorkers = false;
  return {
    ...kept,
    dataDir: options.dataDir,
    now: options.now,
    results: createResultsCache(),
    jobs: {
      ...kept.jobs,
      work(queue, handle) {
        hasWorkers = true;
        return kept.jobs.work(queue, handle);
      },
    },
    async close() {
      // Workers stop only with their runtime.
      if (hasWorkers) return kept.close();
      await kept.db.$executeRawUnsafe(EMPTY_ALL);
      idle.push(kept);
    },
  };
}
