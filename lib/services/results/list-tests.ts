import { memoize } from "@/lib/engines/collections";
import type { History } from "@/lib/engines/health/history";
import { healthOf, statisticsOf } from "@/lib/engines/health/statistics";
import type { WorkspaceContext } from "../context";
import { pagedList, type TablePage, type TableQuery } from "../table";
import { readableHistory } from "./history";
import { type ResultTestRow, testRowOf } from "./test-rows";
import { nameRanks, searchTests } from "./test-search";

function measureOf(history: History, sort: string | null): ArrayLike<number> | null {
  const { ran, failures, meanMs } = statisticsOf(history);
  return (
    new Map<string | null, ArrayLike<number>>([
      ["runs", ran],
      ["failures", failures],
      ["duration", meanMs],
    ]).get(sort) ?? null
  );
}

/** Orders and filters are kept with their history, so that paging through a large suite sorts it once. */
const selectionsOf = memoize((_history: History) => new Map<string, number[]>());
const HEALTHS = ["flaky_suspect", "broken", "failing", "passing", "never_failed", "unmatched", "skipped"];

function select(history: History, { sort, isDescending, filters }: TableQuery): number[] {
  const measure = measureOf(history, sort);
  const health = filters.health ?? "";
  if (health && !HEALTHS.includes(health)) return [];
  const key = `${measure ? sort : ""} ${isDescending} ${health}`;
  const known = selectionsOf(history).get(key);
  if (known) return known;

  const [ranks, sign] = [nameRanks(history.tests), isDescending ? -1 : 1];
  const byName = (a: number, b: number): number => (ranks[a] as number) - (ranks[b] as number);
  const ids = statisticsOf(history)
    .present.filter((id) => !health || healthOf(history, id) === health)
    .sort((a, b) =>
      measure ? sign * ((measure[a] as number) - (measure[b] as number)) || byName(a, b) : sign * byName(a, b),
    );
  selectionsOf(history).set(key, ids);
  return ids;
}

/** Every test that has a result in the scope. */
export async function listResultTests(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<ResultTestRow>> {
  const history = await readableHistory(ctx, query.filters);
  return pagedList(query, searchTests(history.tests, select(history, query), query), (id) => testRowOf(history, id));
}
