import { stringify } from "csv-stringify/sync";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import type { TableQuery } from "../table";
import { AUDIT_TABLES } from "./audit-tables";
import { CO_FAILURE_TABLES } from "./co-failure-tables";
import { DISPATCH_TABLES } from "./dispatch-tables";
import { FINDING_TABLES } from "./finding-tables";
import { FLAKY_TABLES } from "./flaky-tables";
import { LEDGER_TABLES } from "./ledger-table";
import { PLAN_TABLES } from "./plan-tables";
import { RESULT_TABLES } from "./result-tables";
import { REVIEW_TABLES } from "./review-tables";
import { VERIFICATION_TABLES } from "./verification-table";

const TABLES = {
  ...AUDIT_TABLES,
  ...DISPATCH_TABLES,
  ...FINDING_TABLES,
  ...FLAKY_TABLES,
  ...CO_FAILURE_TABLES,
  ...LEDGER_TABLES,
  ...PLAN_TABLES,
  ...RESULT_TABLES,
  ...REVIEW_TABLES,
  ...VERIFICATION_TABLES,
};

export type TableName = keyof typeof TABLES;

const ROWS_PER_CHUNK = 2000;
// A cell that starts like a formula is marked as text, so that a spreadsheet does not run it.
const CSV_OPTIONS = {
  escape_formulas: true,
  record_delimiter: "windows",
  quoted_match: /[\r\n]/,
  cast: { date: (date: Date) => date.toISOString(), boolean: String },
} as const;

/** Every row that the query matches, not just its page. It throws before the first chunk if it is going to. */
export function exportTable(ctx: WorkspaceContext, name: string, query: TableQuery): AsyncIterable<string> {
  authorize(ctx, "read");
  const { columns, list } = found(Object.hasOwn(TABLES, name) ? TABLES[name as TableName] : null, "That table");
  return (async function* chunks() {
    yield stringify([columns], { ...CSV_OPTIONS, bom: true });
    for (let page = 1, total = 1; (page - 1) * ROWS_PER_CHUNK < total; page++) {
      const result = await list(ctx, { ...query, page, pageSize: ROWS_PER_CHUNK });
      total = result.total;
      if (result.page === page) yield stringify(result.rows, CSV_OPTIONS);
    }
  })();
}
