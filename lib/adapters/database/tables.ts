import type { Transaction } from "./client";

const ROWS_PER_FETCH = 500;
/** Rows of evidence are megabytes each, and a whole fetch of them would not fit in one string. */
const CHARACTERS_PER_BATCH = 16_000_000;

/** Winnow's own tables, each after those that it refers to. The queue's are in another schema, and hold nothing that a row does not. */
export async function listTables(tx: Transaction): Promise<string[]> {
  const tables = await tx.$queryRaw<{ name: string; parents: string[] }[]>`
    SELECT child.relname::text AS name,
           ARRAY(SELECT parent.relname::text FROM pg_constraint JOIN pg_class parent ON parent.oid = confrelid
                 WHERE conrelid = child.oid AND confrelid <> child.oid) AS parents
    FROM pg_class child
    WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations'
    ORDER BY 1`;
  const ordered = new Set<string>();
  const add = (name: string): void => {
    for (const parent of tables.find((table) => table.name === name)?.parents ?? []) add(parent);
    ordered.add(name);
  };
  for (const { name } of tables) add(name);
  return [...ordered];
}

export async function* readRows(tx: Transaction, table: string): AsyncIterable<object[]> {
  await tx.$executeRawUnsafe(
    `DECLARE backup_rows NO SCROLL CURSOR FOR SELECT row_to_json(t)::text AS row FROM "${table}" t`,
  );
  for (;;) {
    const rows = await tx.$queryRawUnsafe<{ row: string }[]>(`FETCH ${ROWS_PER_FETCH} FROM backup_rows`);
    if (rows.length === 0) break;
    let [batch, characters] = [[] as object[], 0];
    for (const { row } of rows) {
      if (characters > CHARACTERS_PER_BATCH) {
        yield batch;
        [batch, characters] = [[], 0];
      }
      batch.push(JSON.parse(row));
      characters += row.length;
    }
    yield batch;
  }
  await tx.$executeRawUnsafe("CLOSE backup_rows");
}

export async function hasRows(tx: Transaction, table: string): Promise<boolean> {
  return (await tx.$queryRawUnsafe<unknown[]>(`SELECT 1 AS one FROM "${table}" LIMIT 1`)).length > 0;
}

/** Rows that arrive with their ids leave the sequences behind, and the next insert would collide. */
export async function catchUpSequences(tx: Transaction): Promise<void> {
  const columns = await tx.$queryRaw<{ table: string; column: string }[]>`
    SELECT table_name::text AS "table", column_name::text AS "column" FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'`;
  for (const { table, column } of columns) {
    await tx.$queryRawUnsafe(
      `SELECT setval(pg_get_serial_sequence('"${table}"', '${column}'), coalesce(max("${column}"), 0) + 1, false)::text FROM "${table}"`,
    );
  }
}
