import { uniqueBy } from "@/lib/engines/collections";
import { overallFigures, type SuiteFigures, type TrendPeriod, trendOf } from "@/lib/engines/health/trends";
import { nameKey } from "@/lib/formats/reports/report";
import type { WorkspaceContext } from "../context";
import { readTableQuery, type TablePage, type TableQuery } from "../table";
import { readableHistory } from "./history";
import { listResultTests } from "./list-tests";
import type { ResultTestRow } from "./test-rows";

export interface Trends {
  overall: SuiteFigures;
  periods: TrendPeriod[];
}

export async function getTrends(ctx: WorkspaceContext, filters: TableQuery["filters"]): Promise<Trends> {
  const history = await readableHistory(ctx, filters);
  return { overall: overallFigures(history), periods: trendOf(history) };
}

export interface Standouts {
  slowest: ResultTestRow[];
  mostFailing: ResultTestRow[];
  /** Those that have run most often first. */
  neverFailed: ResultTestRow[];
  neverFailedCount: number;
}

const STANDOUTS = 5;

export async function getStandouts(ctx: WorkspaceContext, filters: TableQuery["filters"]): Promise<Standouts> {
  async function top(params: Record<string, string>): Promise<TablePage<ResultTestRow>> {
    const page = await listResultTests(ctx, readTableQuery({ ...filters, health: "", ...params }));
    const oneVariantEach = uniqueBy(page.rows, (row) => nameKey({ ...row, variant: "" }));
    return { ...page, rows: oneVariantEach.slice(0, STANDOUTS) };
  }
  const neverFailed = await top({ sort: "-runs", health: "never_failed" });
  return {
    slowest: (await top({ sort: "-duration" })).rows.filter(({ meanMs }) => meanMs),
    mostFailing: (await top({ sort: "-failures" })).rows.filter(({ failures }) => failures > 0),
    neverFailed: neverFailed.rows,
    neverFailedCount: neverFailed.total,
  };
}
