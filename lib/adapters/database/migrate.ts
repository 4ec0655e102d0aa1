import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../package-root";
import type { ExecuteSql } from "./client";

export interface Migration {
  name: string;
  sql: string;
}

// The table that Prisma's own tools keep, so that they agree with Winnow about what has been applied.
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" VARCHAR(36) PRIMARY KEY, "checksum" VARCHAR(64) NOT NULL, "finished_at" TIMESTAMPTZ,
  "migration_name" VARCHAR(255) NOT NULL, "logs" TEXT, "rolled_back_at" TIMESTAMPTZ,
  "started_at" TIMESTAMPTZ NOT NULL DEFAULT now(), "applied_steps_count" INTEGER NOT NULL DEFAULT 0)`;

export function listMigrations(): Migration[] {
  const folder = join(packageRoot(), "prisma", "migrations");
  return readdirSync(folder)
    .filter((name) => /^\d+_\w+$/.test(name))
    .sort()
    .map((name) => ({ name, sql: readFileSync(join(folder, name, "migration.sql"), "utf8") }));
}

/** Prisma's migration engine is a download, so Winnow applies the SQL itself. The caller holds the lock. */
export async function migrate(executeSql: ExecuteSql, migrations: Migration[] = listMigrations()): Promise<void> {
  await executeSql(CREATE_HISTORY);
  const { rows } = await executeSql(
    `SELECT "migration_name" FROM "_prisma_migrations" WHERE "finished_at" IS NOT NULL`,
  );
  const applied = rows.map((row) => String(row.migration_name));
  const unknown = applied.find((name) => !migrations.some((migration) => migration.name === name));
  if (unknown)
    throw new Error(`This database was written by a newer Winnow (it has the migration ${unknown}). Upgrade Winnow.`);

  for (const { name, sql } of migrations.filter((migration) => !applied.includes(migration.name))) {
    const checksum = createHash("sha256").update(sql).digest("hex");
    // Statements sent together run as one transaction, so a migration and its record land together or not at all.
    await executeSql(`${sql};
      INSERT INTO "_prisma_migrations" ("id", "checksum", "migration_name", "finished_at", "applied_steps_count")
      VALUES ('${randomUUID()}', '${checksum}', '${name}', now(), 1)`);
  }
}
