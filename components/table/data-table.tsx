"use client";

import { clsx } from "clsx";
import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight, ChevronsUpDown } from "lucide-react";
import type { ReactNode } from "react";
import { ActionButton } from "../ui/action-button";
import { Button, ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import type { ActionResult } from "../ui/use-action";
import { type ColumnSpec, type TableData, type TableModel, useTableModel } from "./model";
import { type Filter, Toolbar } from "./toolbar";
import { useUrlState } from "./use-url-state";

export interface DataTableProps extends TableData {
  label: string;
  exportPath: string;
  filters?: Filter[];
  empty: ReactNode;
  /** Lets rows be ticked. Its button links to `href` followed by their ids, or hands them to `action`. */
  selection?: { label: string } & ({ href: string } | { action(ids: string[]): Promise<ActionResult> });
}

const SORT_MARKS = {
  asc: [ArrowUp, "ascending"],
  desc: [ArrowDown, "descending"],
  false: [ChevronsUpDown, undefined],
} as const;

function cellClass(spec: ColumnSpec | undefined): string {
  return clsx(
    "px-3 py-2",
    spec?.isNumeric ? "text-right tabular-nums" : "text-left",
    spec?.isWide ? "wrap-anywhere w-full min-w-56" : "whitespace-nowrap",
  );
}

function Head({
  table,
  columns,
  isSelectable,
}: {
  table: TableModel;
  columns: ColumnSpec[];
  isSelectable: boolean;
}): ReactNode {
  return (
    <thead className="border-b bg-panel text-muted text-xs">
      <tr>
        {isSelectable && (
          <th className="w-0 pl-3">
            <input
              type="checkbox"
              className="block size-4"
              aria-label="Select all"
              checked={table.getIsAllPageRowsSelected()}
              onChange={table.getToggleAllPageRowsSelectedHandler()}
            />
          </th>
        )}
        {table.getVisibleLeafColumns().map((column) => {
          const spec = columns.find(({ id }) => id === column.id);
          const [Mark, order] = SORT_MARKS[`${column.getIsSorted()}`];
          return (
            <th key={column.id} scope="col" aria-sort={order} className={clsx(cellClass(spec), "font-medium")}>
              {column.getCanSort() ? (
                <button
                  type="button"
                  onClick={column.getToggleSortingHandler()}
                  className={clsx("inline-flex items-center gap-1 hover:text-ink", order && "text-ink")}
                >
                  {spec?.header} <Mark aria-hidden className={clsx("size-3", !order && "opacity-50")} />
                </button>
              ) : (
                spec?.header
              )}
            </th>
          );
        })}
      </tr>
    </thead>
  );
}

function Pager({
  table,
  total,
  page,
  pageSize,
}: Omit<TableData, "columns" | "rows"> & { table: TableModel }): ReactNode {
  const [first, last, all] = [(page - 1) * pageSize + 1, Math.min(total, page * pageSize), total].map((count) =>
    count.toLocaleString("en"),
  );
  return (
    <div className="ml-auto flex items-center gap-2 text-muted text-xs tabular-nums">
      {first}–{last} of {all}
      {total > pageSize && (
        <>
          <Button
            aria-label="Previous page"
            disabled={!table.getCanPreviousPage()}
            onClick={() => table.previousPage()}
          >
            <ChevronLeft />
          </Button>
          <Button aria-label="Next page" disabled={!table.getCanNextPage()} onClick={() => table.nextPage()}>
            <ChevronRight />
          </Button>
        </>
      )}
    </div>
  );
}

function SelectionButton({
  selection,
  ids,
}: Required<Pick<DataTableProps, "selection">> & { ids: string[] }): ReactNode {
  const label = `${selection.label} (${ids.length})`;
  return "href" in selection ? (
    <ButtonLink variant="primary" href={selection.href + ids.join()}>
      {label}
    </ButtonLink>
  ) : (
    <ActionButton variant="primary" action={() => selection.action(ids)}>
      {label}
    </ActionButton>
  );
}

export function DataTable({ label, exportPath, filters = [], empty, selection, ...data }: DataTableProps): ReactNode {
  const url = useUrlState();
  const table = useTableModel(data, url);
  const narrowing = ["q", ...filters.map(({ name }) => name)];
  const isBare = data.total === 0 && !narrowing.some((name) => url.get(name));
  // While a search is being cleared, its box must keep the focus.
  const hasToolbar = !isBare || url.isLoading || filters.some(({ hidesSome }) => hidesSome);
  const selected = Object.keys(table.state.rowSelection);
  const clear = (
    <Button onClick={() => url.set(Object.fromEntries(narrowing.map((name) => [name, ""])))}>
      Clear the search and filters
    </Button>
  );

  return (
    <div className="space-y-3">
      {hasToolbar && <Toolbar {...{ label, table, url, filters, exportPath }} />}
      <section
        aria-label={`${label} table`}
        aria-busy={url.isLoading}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table.
        tabIndex={0}
        className={clsx("relative overflow-x-auto rounded-lg", data.total > 0 && "border")}
      >
        {data.total === 0 ? (
          isBare ? (
            empty
          ) : (
            <EmptyState title="Nothing matches" action={clear} />
          )
        ) : (
          <table aria-label={label} className="stacked-when-narrow w-full">
            <Head table={table} columns={data.columns} isSelectable={!!selection} />
            <tbody className="divide-y">
              {table.getRowModel().rows.map((row) => (
                <tr key={row.id} className="align-top hover:bg-panel">
                  {selection && (
                    <td data-tick className="py-2.5 pl-3">
                      <input
                        type="checkbox"
                        className="block size-4"
                        aria-label={`Select row ${row.index + 1}`}
                        checked={row.getIsSelected()}
                        onChange={row.getToggleSelectedHandler()}
                      />
                    </td>
                  )}
                  {row.getVisibleCells().map(({ id, column }, index) => {
                    const spec = data.columns.find((one) => one.id === column.id);
                    return (
                      <td
                        key={id}
                        data-label={index > 0 && !spec?.isWide && !spec?.isName ? spec?.header : undefined}
                        className={cellClass(spec)}
                      >
                        {row.original.cells[column.id]}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </section>
      <div className={clsx("flex flex-wrap items-center gap-2", selected.length > 0 && "sticky bottom-0 bg-page py-2")}>
        {selection && selected.length > 0 && <SelectionButton selection={selection} ids={selected} />}
        {data.total > 0 && <Pager table={table} {...data} />}
      </div>
    </div>
  );
}
