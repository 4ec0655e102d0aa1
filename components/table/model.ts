import {
  columnVisibilityFeature,
  createColumnHelper,
  type ReactTable,
  rowPaginationFeature,
  rowSelectionFeature,
  rowSortingFeature,
  tableFeatures,
  type Updater,
  useTable,
} from "@tanstack/react-table";
import { type ReactNode, useMemo } from "react";
import type { UrlState } from "./use-url-state";

export interface ColumnSpec {
  id: string;
  header: string;
  isSortable?: boolean;
  isNumeric?: boolean;
  /** Takes the width that the others leave, and wraps. */
  isWide?: boolean;
  /** Names a thing, as the first column does, so on a phone it has a line of its own and no label. */
  isName?: boolean;
}

export interface RenderedRow {
  id: string;
  cells: Record<string, ReactNode>;
}

export interface TableData {
  columns: ColumnSpec[];
  rows: RenderedRow[];
  total: number;
  page: number;
  pageSize: number;
}

const features = tableFeatures({
  rowSortingFeature,
  rowPaginationFeature,
  columnVisibilityFeature,
  rowSelectionFeature,
});
const helper = createColumnHelper<typeof features, RenderedRow>();

export type TableModel = ReactTable<typeof features, RenderedRow>;

const applied = <T>(updater: Updater<T>, current: T): T =>
  typeof updater === "function" ? (updater as (old: T) => T)(current) : updater;

/** The server sorts and pages; the table's state is the URL's, so every view can be linked to. */
export function useTableModel({ columns: specs, rows, total, page, pageSize }: TableData, url: UrlState): TableModel {
  const [sort, hidden] = [url.get("sort"), url.get("hide")];
  const state = useMemo(
    () => ({
      sorting: sort ? [{ id: sort.replace(/^-/, ""), desc: sort.startsWith("-") }] : [],
      pagination: { pageIndex: page - 1, pageSize },
      columnVisibility: Object.fromEntries(
        hidden
          .split(",")
          .filter(Boolean)
          .map((id) => [id, false]),
      ),
    }),
    [sort, hidden, page, pageSize],
  );
  const columns = useMemo(
    () =>
      helper.columns(
        specs.map(({ id, header, isSortable = false, isNumeric = false }, index) =>
          helper.accessor((row): unknown => row.cells[id], {
            id,
            header,
            enableSorting: isSortable,
            sortDescFirst: isNumeric,
            enableHiding: index > 0,
          }),
        ),
      ),
    [specs],
  );

  return useTable({
    features,
    columns,
    data: rows,
    state,
    getRowId: (row) => row.id,
    rowCount: total,
    manualSorting: true,
    manualPagination: true,
    enableMultiSort: false,
    onSortingChange(updater) {
      const [next] = applied(updater, state.sorting);
      url.set({ sort: next ? `${next.desc ? "-" : ""}${next.id}` : "", page: "" });
    },
    onPaginationChange(updater) {
      const { pageIndex } = applied(updater, state.pagination);
      url.set({ page: pageIndex > 0 ? String(pageIndex + 1) : "" });
    },
    onColumnVisibilityChange(updater) {
      const visibility = Object.entries(applied(updater, state.columnVisibility));
      url.set({ hide: visibility.flatMap(([id, isShown]) => (isShown ? [] : id)).join() });
    },
  });
}
