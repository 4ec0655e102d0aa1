import { unique } from "@/lib/engines/collections";
import type { Cluster, ResultCoFailures } from "@/lib/engines/health/cofailure/find";
import { allPairs, pairsInCluster, pairsWithTest, type ResultPair } from "@/lib/engines/health/cofailure/pairs";
import { currentId, type KnownTest } from "@/lib/engines/health/history";
import type { WorkspaceContext } from "../context";
import { asNumber } from "../fields";
import { nameRanks, searchTests } from "../results/test-search";
import { pagedList, type TablePage, type TableQuery } from "../table";
import { type Filters, readableCoFailures } from "./find";
import { type ClusterName, nameOfCluster } from "./list-clusters";

export interface ResultPairRow extends ResultPair {
  testA: KnownTest;
  testB: KnownTest;
  cluster: ClusterName;
}

/** `test` narrows them to one test's pairs, and `cluster` to those of the cluster that has that test. */
function pairsIn(found: ResultCoFailures, { test, cluster }: Filters): ResultPair[] {
  const idOf = (text: string): number => currentId(found.history.tests, asNumber(text));
  if (test) return pairsWithTest(found, idOf(test));
  if (!cluster) return allPairs(found);
  const chosen = found.clusterOf.get(idOf(cluster));
  return chosen ? pairsInCluster(found, chosen) : [];
}

/** Each word may be found in either test. */
function searchPairs(tests: KnownTest[], pairs: ResultPair[], query: TableQuery): ResultPair[] {
  if (!query.search) return pairs;
  const ids = unique(pairs.flatMap(({ a, b }) => [a, b]));
  const byWord = query.search.split(/\s+/).map((search) => new Set(searchTests(tests, ids, { ...query, search })));
  return pairs.filter(({ a, b }) => byWord.every((matches) => matches.has(a) || matches.has(b)));
}

function sortPairs(found: ResultCoFailures, pairs: ResultPair[], { sort, isDescending }: TableQuery): ResultPair[] {
  const rankOf = (test: number): number => nameRanks(found.history.tests)[test] as number;
  const measure = new Map<string | null, (pair: ResultPair) => number>([
    ["a", ({ a }) => rankOf(a)],
    ["b", ({ b }) => rankOf(b)],
    ["both", ({ both }) => both],
    ["onlyA", ({ onlyA }) => onlyA],
    ["onlyB", ({ onlyB }) => onlyB],
    ["share", ({ share }) => share],
    ["cluster", ({ a }) => (found.clusterOf.get(a) as Cluster).number],
  ]).get(sort);
  return measure ? pairs.toSorted((x, y) => (isDescending ? -1 : 1) * (measure(x) - measure(y))) : pairs;
}

const APARTNESS = new Map<string | undefined, (pair: ResultPair) => boolean>([
  ["never", ({ share }) => share === 1],
  ["also", ({ share }) => share < 1],
]);

/** The pairs that qualify, the surest first. */
export async function listResultPairs(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<ResultPairRow>> {
  const found = await readableCoFailures(ctx, query.filters);
  const { tests } = found.history;
  const pairs = pairsIn(found, query.filters).filter(APARTNESS.get(query.filters.apart) ?? Boolean);
  return pagedList(query, sortPairs(found, searchPairs(tests, pairs, query), query), (pair) => ({
    ...pair,
    testA: tests[pair.a] as KnownTest,
    testB: tests[pair.b] as KnownTest,
    cluster: nameOfCluster(found.clusterOf.get(pair.a) as Cluster),
  }));
}
