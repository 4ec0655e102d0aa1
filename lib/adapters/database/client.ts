import type { Prisma, PrismaClient } from "./generated/client";

export type * from "./generated/client";

export type Database = PrismaClient;
/** Inside a transaction use only this: on the embedded database, the outer client would wait for it for ever. */
export type Transaction = Prisma.TransactionClient;

/** Runs SQL outside Prisma. Without values, the text may hold several statements. */
export type ExecuteSql = (text: string, values?: unknown[]) => Promise<{ rows: Record<string, unknown>[] }>;

/** PostgreSQL stores neither NUL nor half a surrogate pair, and files hold both. */
function storableJson(value: unknown): string {
  return JSON.stringify(value).replace(/\\\\|\\u(?:0000|d[89a-f][0-9a-f]{2})/g, (match) =>
    match === "\\\\" ? match : "\uFFFD",
  );
}

export const toJson = (value: unknown): Prisma.InputJsonValue => JSON.parse(storableJson(value));
export const storableText = (text: string): string => JSON.parse(storableJson(text));

/** A JSON column's value, as the type that Winnow stored in it. */
export const fromJson = <T>(value: Prisma.JsonValue): T => value as T;

const ROWS_PER_STATEMENT = 500;

/** Several times quicker than `createMany`. It yields between batches, since the embedded database works on this thread. */
export async function insertRows(tx: Transaction, table: Prisma.ModelName, rows: object[]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    const batch = storableJson(rows.slice(start, start + ROWS_PER_STATEMENT));
    await tx.$executeRawUnsafe(
      `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1::text::json)`,
      batch,
    );
    await new Promise(setImmediate);
  }
}
