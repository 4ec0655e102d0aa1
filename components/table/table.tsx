import type { ReactNode } from "react";
import type { TableName } from "@/lib/services/export";
import type { TablePage } from "@/lib/services/table";
import { DataTable, type DataTableProps } from "./data-table";
import type { ColumnSpec } from "./model";

export interface Column<Row> extends Omit<ColumnSpec, "id"> {
  cell(row: Row): ReactNode;
}

interface TableProps<Row> extends Pick<DataTableProps, "label" | "filters" | "empty" | "selection"> {
  base: string;
  name: TableName;
  /** Filters that come from the page's path, which the export needs too. */
  fixedFilters?: Record<string, string>;
  page: TablePage<Row>;
  /** By the name under which the server sorts them. */
  columns: Record<string, Column<NoInfer<Row>>>;
  idOf(row: NoInfer<Row>): string;
}

/** Renders the cells on the server, and hands them to the one interactive table. */
export function Table<Row>({
  base,
  name,
  page: { rows, ...paging },
  fixedFilters,
  columns,
  idOf,
  ...rest
}: TableProps<Row>): ReactNode {
  const entries = Object.entries(columns);
  return (
    <DataTable
      {...rest}
      {...paging}
      exportPath={`${base}/export/${name}?${fixedFilters ? `${new URLSearchParams(fixedFilters)}&` : ""}`}
      columns={entries.map(([id, { cell: _, ...spec }]) => ({ id, ...spec }))}
      rows={rows.map((row) => ({
        id: idOf(row),
        cells: Object.fromEntries(entries.map(([id, { cell }]) => [id, cell(row)])),
      }))}
    />
  );
}
