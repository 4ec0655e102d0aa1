import type { PairRule } from "@/lib/engines/cofailure-rule";
import { arrange } from "@/lib/engines/health/cofailure/arrange";
import type { Explanation } from "@/lib/engines/health/cofailure/explain";
import type { Cluster, ResultCoFailures } from "@/lib/engines/health/cofailure/find";
import { marksOf } from "@/lib/engines/health/cofailure/tally";
import type { KnownTest } from "@/lib/engines/health/history";
import { shorten } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import { explainer, type Filters, readableCoFailures } from "./find";
import { type ClusterName, nameOfCluster } from "./list-clusters";

export interface HeatMapTest {
  id: number;
  name: string;
  /** Its outcome in each run of the window, one digit a run. The browser works the cells out from these. */
  marks: string;
}

export interface HeatMapBlock extends ClusterName {
  explanation: Explanation;
  tests: HeatMapTest[];
}

export interface HeatMapView {
  rule: PairRule;
  blocks: HeatMapBlock[];
  /** Members of these clusters for which there was no room. */
  testsLeftOut: number;
}

const MOST_TESTS_DRAWN = 250;

export const shortNameOf = ({ title, variant }: KnownTest): string =>
  shorten(`${title || "(no name)"}${variant && ` [${variant}]`}`, 100);

export async function heatMapOf(
  ctx: WorkspaceContext,
  found: ResultCoFailures,
  clusters: Cluster[],
): Promise<HeatMapView> {
  const explained = await explainer(ctx, found);
  const { cofailure_min_joint, cofailure_min_ratio } = found.rule;
  const blocks = arrange(found, clusters, MOST_TESTS_DRAWN).map(({ cluster, tests }) => ({
    ...nameOfCluster(cluster),
    explanation: explained(cluster).explanation,
    tests: tests.map((id) => ({
      id,
      name: shortNameOf(found.history.tests[id] as KnownTest),
      marks: marksOf(found.window, id).join(""),
    })),
  }));
  const count = (groups: { tests: unknown[] }[]): number => groups.reduce((sum, { tests }) => sum + tests.length, 0);
  return { rule: { cofailure_min_joint, cofailure_min_ratio }, blocks, testsLeftOut: count(clusters) - count(blocks) };
}

export async function getHeatMap(ctx: WorkspaceContext, filters: Filters): Promise<HeatMapView> {
  const found = await readableCoFailures(ctx, filters);
  return heatMapOf(ctx, found, found.clusters);
}
