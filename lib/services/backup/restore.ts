import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readArchive } from "@/lib/adapters/archive";
import { insertRows, type Prisma, type Transaction } from "@/lib/adapters/database/client";
import { listMigrations, migrate } from "@/lib/adapters/database/migrate";
import { catchUpSequences, hasRows, listTables } from "@/lib/adapters/database/tables";
import { replaceSecret } from "@/lib/adapters/secrets";
import { type BackupHeader, type BackupRecord, isBackupRecord } from "@/lib/formats/backup";
import { messageOf } from "@/lib/formats/problem";
import { ServiceError } from "../errors";
import { demoFolder } from "../workspaces/remove";
import { type BackupCounts, type Store, WHOLE_DAY, withDatabase } from "./store";

async function* recordsIn(file: string): AsyncIterable<BackupRecord> {
  let line = 0;
  try {
    for await (const record of readArchive(file)) {
      line++;
      if (!isBackupRecord(record) || (record.type === "header") !== (line === 1))
        throw new Error(`line ${line} is not a record that this Winnow knows`);
      yield record;
    }
  } catch (error) {
    throw new ServiceError(
      "invalid",
      `${file} cannot be read as a Winnow backup: ${messageOf(error)}. Nothing was restored.`,
    );
  }
}

/** Reads the file to its end, so that damage anywhere in it is found before anything is written. */
async function checkedHeader(file: string): Promise<BackupHeader> {
  let header: BackupHeader | undefined;
  for await (const record of recordsIn(file)) if (record.type === "header") header = record;
  if (!header) throw new ServiceError("invalid", `${file} is empty. Nothing was restored.`);
  return header;
}

async function load(tx: Transaction, store: Store, file: string): Promise<BackupCounts> {
  for (const table of await listTables(tx)) {
    if (await hasRows(tx, table))
      throw new ServiceError(
        "conflict",
        "This database is in use. Restore into a new data folder, or an empty PostgreSQL database.",
      );
  }
  const counts = { rows: 0, files: 0 };
  rmSync(demoFolder(store), { recursive: true, force: true });
  for await (const record of recordsIn(file)) {
    if (record.type === "rows") {
      await insertRows(tx, record.table as Prisma.ModelName, record.rows);
      counts.rows += record.rows.length;
    } else if (record.type === "demo_file") {
      const path = join(demoFolder(store), record.path);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, Buffer.from(record.base64, "base64"));
      counts.files++;
    }
  }
  await catchUpSequences(tx);
  return counts;
}

export async function restoreBackup(store: Store, file: string): Promise<BackupCounts> {
  const header = await checkedHeader(file);
  const migrations = listMigrations().filter(({ name }) => header.migrations.includes(name));
  if (migrations.length < header.migrations.length) {
    throw new ServiceError("invalid", `The backup was made by a newer Winnow (${header.winnow}). Upgrade first.`);
  }
  mkdirSync(store.dataDir, { recursive: true, mode: 0o700 });

  return withDatabase(store, migrations, async ({ db, executeSql }) => {
    const counts = await db.$transaction((tx) => load(tx, store, file), WHOLE_DAY);
    await migrate(executeSql);
    await replaceSecret(store.dataDir, header.secret);
    for (const { id, location } of await db.repository.findMany({ where: { workspace: { isDemo: true } } })) {
      if (basename(dirname(location)) !== basename(demoFolder(store))) continue;
      await db.repository.update({ where: { id }, data: { location: join(demoFolder(store), basename(location)) } });
    }
    return counts;
  });
}
