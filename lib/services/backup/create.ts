import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { writeArchive } from "@/lib/adapters/archive";
import type { Transaction } from "@/lib/adapters/database/client";
import { listMigrations } from "@/lib/adapters/database/migrate";
import { listTables, readRows } from "@/lib/adapters/database/tables";
import { loadSecret } from "@/lib/adapters/secrets";
import type { BackupRecord } from "@/lib/formats/backup";
import manifest from "@/package.json";
import { ServiceError } from "../errors";
import { demoFolder } from "../workspaces/remove";
import { type BackupCounts, type Store, WHOLE_DAY, withDatabase } from "./store";

/** Mirrors are left out, since they are fetched again. The demo's repositories exist nowhere else. */
async function* recordsOf(tx: Transaction, store: Store, counts: BackupCounts): AsyncIterable<BackupRecord> {
  const migrations = listMigrations().map(({ name }) => name);
  yield {
    type: "header",
    version: 1,
    winnow: manifest.version,
    migrations,
    secret: store.secret ?? (await loadSecret(store.dataDir)),
  };
  for (const table of await listTables(tx)) {
    for await (const rows of readRows(tx, table)) {
      counts.rows += rows.length;
      yield { type: "rows", table, rows };
    }
  }
  const demo = demoFolder(store);
  for (const path of existsSync(demo) ? readdirSync(demo, { recursive: true, encoding: "utf8" }) : []) {
    if (!statSync(join(demo, path)).isFile()) continue;
    counts.files++;
    yield { type: "demo_file", path: path.replaceAll(sep, "/"), base64: readFileSync(join(demo, path), "base64") };
  }
}

export async function createBackup(store: Store, file: string): Promise<BackupCounts> {
  if (existsSync(file))
    throw new ServiceError("conflict", `${file} already exists, and a backup never replaces a file.`);
  if (!existsSync(dirname(file))) throw new ServiceError("invalid", `The folder ${dirname(file)} does not exist.`);
  if (!existsSync(store.databaseUrl ? store.dataDir : join(store.dataDir, "database"))) {
    throw new ServiceError("invalid", `There is no Winnow data in ${store.dataDir}. Name its folder with --data-dir.`);
  }
  const counts = { rows: 0, files: 0 };
  await withDatabase(store, listMigrations(), ({ db }) =>
    db.$transaction(async (tx) => {
      // One snapshot, so that servers can go on writing to PostgreSQL meanwhile.
      await tx.$executeRaw`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`;
      await writeArchive(file, recordsOf(tx, store, counts));
    }, WHOLE_DAY),
  );
  return counts;
}
