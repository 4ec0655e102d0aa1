import { join } from "node:path";
import type { SqlDriverAdapterFactory } from "@prisma/client/runtime/client";
import type { Database, ExecuteSql } from "./client";
import { lockFolder } from "./folder-lock";
import { PrismaClient } from "./generated/client";
import { advisoryLocks, type Locks, processLocks } from "./locks";
import { type Migration, migrate } from "./migrate";

export interface OpenDatabase {
  db: Database;
  locks: Locks;
  executeSql: ExecuteSql;
  close(): Promise<void>;
}

type Connection = Omit<OpenDatabase, "db"> & { adapter: SqlDriverAdapterFactory };

async function connectEmbedded(dataDir: string): Promise<Connection> {
  const unlock = await lockFolder(dataDir);
  const [{ openPglite }, { PrismaPGlite }] = await Promise.all([import("./embedded"), import("pglite-prisma-adapter")]);
  const pglite = await openPglite(join(dataDir, "database"));
  return {
    adapter: new PrismaPGlite(pglite) as unknown as SqlDriverAdapterFactory,
    locks: processLocks(),
    async executeSql(text, values) {
      if (values?.length) return pglite.query<Record<string, unknown>>(text, values);
      // There is one connection, so a script that failed after its own BEGIN must not leave it in that transaction.
      return pglite.transaction(async (tx) => (await tx.exec(text)).at(-1) ?? { rows: [] });
    },
    close: () => pglite.close().finally(unlock),
  };
}

async function connectServer(connectionString: string, onError: (error: Error) => void): Promise<Connection> {
  const [{ default: pg }, { PrismaPg }] = await Promise.all([import("pg"), import("@prisma/adapter-pg")]);
  const poolOf = (max: number) =>
    new pg.Pool({ connectionString, max, connectionTimeoutMillis: 30_000, options: "-c TimeZone=UTC" }).on(
      "error",
      onError,
    );
  // Locks have their own pool: if their holders used up the connections for queries, none could finish.
  const [queries, locking] = [poolOf(10), poolOf(50)];
  await queries.query("SELECT 1").catch((error: Error & { code?: string }) => {
    throw new Error(`The database in DATABASE_URL cannot be reached: ${error.message || error.code}.`);
  });
  return {
    adapter: new PrismaPg(queries),
    locks: advisoryLocks(locking),
    executeSql: async (text, values) => [await queries.query(text, values)].flat().at(-1) ?? { rows: [] },
    close: async () => void (await Promise.all([queries.end(), locking.end()])),
  };
}

export async function openDatabase(options: {
  dataDir: string;
  url?: string;
  /** All of them, unless older rows are about to be restored. */
  migrations?: Migration[];
  onError: (error: Error) => void;
}): Promise<OpenDatabase> {
  const { adapter, ...connection } = await (options.url
    ? connectServer(options.url, options.onError)
    : connectEmbedded(options.dataDir));
  try {
    await connection.locks.withLock("migrations", () => migrate(connection.executeSql, options.migrations));
  } catch (error) {
    await connection.close();
    throw error;
  }
  const db = new PrismaClient({ adapter, transactionOptions: { maxWait: 120_000, timeout: 120_000 } });
  return { ...connection, db, close: () => db.$disconnect().finally(connection.close) };
}
