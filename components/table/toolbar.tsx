import { Columns3, Download } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button, buttonClass } from "../ui/button";
import { Options } from "../ui/field";
import { Menu, MenuCheck } from "../ui/menu";
import { SearchBox } from "../ui/search-box";
import type { TableModel } from "./model";
import type { UrlState } from "./use-url-state";

export interface Filter {
  name: string;
  label: string;
  /** What the filter is called while nothing is chosen. */
  any: string;
  /** It keeps rows back even then, so an empty table still offers it. */
  hidesSome?: boolean;
  options: Record<string, string>;
}

interface ToolbarProps {
  label: string;
  table: TableModel;
  url: UrlState;
  filters: Filter[];
  /** Ready for the query to be appended. */
  exportPath: string;
}

const TYPING_PAUSE_MS = 200;

export function Toolbar({ label, table, url, filters, exportPath }: ToolbarProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const commit = useEffectEvent((text: string) => url.set({ q: text, page: "" }));
  useEffect(() => {
    const timer = typed === null ? undefined : setTimeout(() => commit(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  if (typed === url.get("q")) setTyped(null);

  return (
    <div className="flex flex-wrap items-center gap-2">
      <SearchBox
        label={`Search ${label.toLowerCase()}`}
        value={typed ?? url.get("q")}
        onChange={setTyped}
        className="max-sm:flex-1 sm:w-64"
      />
      <div className="flex flex-wrap gap-2 empty:hidden max-sm:order-last max-sm:w-full">
        {filters.map(({ name, label: filterLabel, any, options }) => (
          <select
            key={name}
            aria-label={filterLabel}
            className="control field-sizing-content max-w-full"
            value={url.get(name)}
            onChange={(event) => url.set({ [name]: event.target.value, page: "" })}
          >
            <option value="">{any}</option>
            <Options of={options} />
          </select>
        ))}
      </div>
      <div className="ml-auto flex" hidden={table.getRowCount() === 0}>
        <Menu
          align="end"
          trigger={
            <Button variant="quiet">
              <Columns3 /> <span className="max-sm:sr-only">Columns</span>
            </Button>
          }
        >
          {table
            .getAllLeafColumns()
            .filter((column) => column.getCanHide())
            .map((column) => (
              <MenuCheck key={column.id} isChecked={column.getIsVisible()} onToggle={() => column.toggleVisibility()}>
                {String(column.columnDef.header)}
              </MenuCheck>
            ))}
        </Menu>
        <a download href={exportPath + url.query} className={buttonClass("quiet")}>
          <Download /> <span className="max-sm:sr-only">CSV</span>
        </a>
      </div>
    </div>
  );
}
