import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { listMigrations } from "@/lib/adapters/database/migrate";
import { openDatabase } from "@/lib/adapters/database/open";
import { startJobs } from "@/lib/adapters/jobs";
import { packageRoot } from "@/lib/adapters/package-root";
import manifest from "@/package.json";

const CACHE = join(packageRoot(), "node_modules", ".cache");

/** Making a database takes seconds, and copying one does not. `make` fills a data folder, once for each name. */
async function copyTemplate(name: string, dataDir: string, make: (dataDir: string) => Promise<void>): Promise<void> {
  const template = join(CACHE, name);
  if (!existsSync(template)) {
    mkdirSync(CACHE, { recursive: true });
    const draft = mkdtempSync(`${template}-`);
    await make(draft);
    try {
      renameSync(join(draft, "database"), template);
    } catch {
      // Another test file got there first.
    }
    rmSync(draft, { recursive: true });
  }
  cpSync(template, join(dataDir, "database"), { recursive: true });
}

/** A database with no tables. */
export function copyBlankDatabase(dataDir: string): Promise<void> {
  return copyTemplate(`blank-pglite-${manifest.dependencies["@electric-sql/pglite"]}`, dataDir, async (draft) =>
    (await PGlite.create(join(draft, "database"))).close(),
  );
}

function onError(error: unknown): never {
  throw error;
}

/** A database with Winnow's tables and queues, and no rows. */
export function copyMigratedDatabase(dataDir: string): Promise<void> {
  const digest = createHash("sha256")
    .update(JSON.stringify([listMigrations(), manifest.dependencies]))
    .update(readFileSync(join(packageRoot(), "lib/adapters/jobs.ts")))
    .digest("hex");
  return copyTemplate(`migrated-pglite-${digest.slice(0, 16)}`, dataDir, async (draft) => {
    await copyBlankDatabase(draft);
    const database = await openDatabase({ dataDir: draft, onError });
    await (await startJobs(database, onError)).stop();
    await database.close();
  });
}
