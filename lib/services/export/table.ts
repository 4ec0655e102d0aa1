import type { WorkspaceContext } from "../context";
import type { TablePage, TableQuery } from "../table";

type Lister<Row> = (ctx: WorkspaceContext, query: TableQuery) => Promise<TablePage<Row>>;
export type Cell = string | number | boolean | Date | null;

interface ExportedTable {
  columns: string[];
  list: Lister<Cell[]>;
}

/** Column names are a contract with people's scripts, so each is spelled out here and not taken from the row. */
export function table<Row>(list: Lister<Row>, columns: Record<string, (row: Row) => Cell>): ExportedTable {
  return {
    columns: Object.keys(columns),
    async list(ctx, query) {
      const page = await list(ctx, query);
      return { ...page, rows: page.rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row))) };
    },
  };
}
