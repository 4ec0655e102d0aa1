import type { Migration } from "@/lib/adapters/database/migrate";
import { type OpenDatabase, openDatabase } from "@/lib/adapters/database/open";
import { DAY_MS } from "@/lib/formats/time";

/** Where an installation keeps its data. */
export interface Store {
  dataDir: string;
  databaseUrl?: string;
  secret?: string;
}

export interface BackupCounts {
  rows: number;
  files: number;
}

/** A backup or a restore is one transaction, however long it takes. */
export const WHOLE_DAY = { timeout: DAY_MS };

export async function withDatabase<T>(
  { dataDir, databaseUrl }: Store,
  migrations: Migration[],
  work: (database: OpenDatabase) => Promise<T>,
): Promise<T> {
  // An idle connection that fails costs nothing; one that is in use fails its own query.
  const database = await openDatabase({ dataDir, url: databaseUrl, migrations, onError: () => {} });
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
