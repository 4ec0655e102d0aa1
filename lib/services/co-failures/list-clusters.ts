import type { Explained } from "@/lib/engines/health/cofailure/explain";
import type { Cluster } from "@/lib/engines/health/cofailure/find";
import type { KnownTest } from "@/lib/engines/health/history";
import type { WorkspaceContext } from "../context";
import { searchTests } from "../results/test-search";
import { pagedList, type TablePage, type TableQuery } from "../table";
import { explainer, readableCoFailures } from "./find";

export interface ClusterName {
  number: number;
  /** Its address is that of a member, which still finds it when new runs have changed its number or its size. */
  member: number;
}

export interface ClusterRow extends ClusterName, Explained {
  size: number;
  pairs: number;
  /** Enough of them to recognise it by. */
  firstTests: KnownTest[];
}

const TESTS_NAMED = 3;

export const nameOfCluster = ({ number, tests }: Cluster): ClusterName => ({ number, member: tests[0] as number });

export const clusterRowOf = (tests: KnownTest[], cluster: Cluster, explained: Explained): ClusterRow => ({
  ...nameOfCluster(cluster),
  ...explained,
  size: cluster.tests.length,
  pairs: cluster.pairCount,
  firstTests: cluster.tests.slice(0, TESTS_NAMED).map((id) => tests[id] as KnownTest),
});

/** The largest first. */
export async function listClusters(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<ClusterRow>> {
  const found = await readableCoFailures(ctx, query.filters);
  const [{ tests }, explained] = [found.history, await explainer(ctx, found)];
  const { explanation } = query.filters;
  const measure = new Map<string | null, (cluster: Cluster) => number>([
    ["size", (cluster) => cluster.tests.length],
    ["together", (cluster) => explained(cluster).together.length],
    ["apart", (cluster) => explained(cluster).apart.length],
  ]).get(query.sort);
  const clusters = found.clusters
    .filter((cluster) => !explanation || explained(cluster).explanation === explanation)
    .filter((cluster) => searchTests(tests, cluster.tests, query).length > 0)
    .sort((a, b) => (measure ? (query.isDescending ? -1 : 1) * (measure(a) - measure(b)) : 0));
  return pagedList(query, clusters, (cluster) => clusterRowOf(tests, cluster, explained(cluster)));
}
