import { partnersOf } from "@/lib/engines/health/cofailure/find";
import { marksOf } from "@/lib/engines/health/cofailure/tally";
import { isFailure, type KnownTest } from "@/lib/engines/health/history";
import { isOutage } from "@/lib/engines/health/outages";
import { statisticsOf } from "@/lib/engines/health/statistics";
import type { WorkspaceContext } from "../context";
import { requireTest } from "../results/catalogue";
import { explainer, type Filters, readableCoFailures } from "./find";
import { type HeatMapView, heatMapOf } from "./heat-map";
import { type ClusterName, type ClusterRow, clusterRowOf, nameOfCluster } from "./list-clusters";

export interface ClusterMember extends KnownTest {
  isSuspect: boolean;
  meanMs: number | null;
  /** Its outcome in each of the cluster's `runs`, one digit a run. */
  marks: string;
}

export interface ClusterView extends ClusterRow {
  /** In the heat map's order, and only as many as it has room for. */
  members: ClusterMember[];
  /** The latest runs in which a member failed, oldest first. */
  runs: { number: number; isOutage: boolean }[];
  heatMap: HeatMapView;
  /** For a plan's tests, the fingerprint of the scan's candidate to consolidate them. */
  candidate: string | null;
}

const MOST_RUNS_SHOWN = 50;

async function candidateFor(ctx: WorkspaceContext, members: KnownTest[]): Promise<string | null> {
  const inPlans = members.filter(({ origin }) => origin === "plan");
  if (inPlans.length === 0) return null;
  const OR = inPlans.map(({ suite, title }) => ({ featureA: suite[0] ?? "", testA: title }));
  const where = { workspaceId: ctx.workspace.id, cluster: { not: null }, OR };
  return (await ctx.db.coFailure.findFirst({ where, select: { cluster: true } }))?.cluster ?? null;
}

/** The cluster that has this test. Null if, in this scope, none has. */
export async function getCluster(
  ctx: WorkspaceContext,
  member: string | number,
  filters: Filters,
): Promise<ClusterView | null> {
  const found = await readableCoFailures(ctx, filters);
  const cluster = found.clusterOf.get((await requireTest(ctx, member)).id);
  if (!cluster) return null;
  const { history, failingRuns } = found;
  const { flakes, meanMs } = statisticsOf(history);
  const heatMap = await heatMapOf(ctx, found, [cluster]);
  const ids = heatMap.blocks.flatMap(({ tests }) => tests.map(({ id }) => id));
  const runs = failingRuns.filter(({ outcomes }) => ids.some((id) => isFailure(outcomes[id]))).slice(-MOST_RUNS_SHOWN);
  const members = ids.map((id) => ({
    ...(history.tests[id] as KnownTest),
    isSuspect: flakes.has(id),
    meanMs: meanMs[id] || null,
    marks: marksOf(runs, id).join(""),
  }));
  return {
    ...clusterRowOf(history.tests, cluster, (await explainer(ctx, found))(cluster)),
    members,
    runs: runs.map((run) => ({ number: run.number, isOutage: isOutage(run) })),
    heatMap,
    candidate: await candidateFor(ctx, members),
  };
}

export interface FailsWith {
  test: number;
  cluster: ClusterName;
  count: number;
  firstTests: KnownTest[];
}

const PARTNERS_NAMED = 3;

/** Null for a test that is in no pair. */
export async function getFailsWith(ctx: WorkspaceContext, test: number, filters: Filters): Promise<FailsWith | null> {
  const found = await readableCoFailures(ctx, filters);
  const cluster = found.clusterOf.get(test);
  if (!cluster) return null;
  const partners = partnersOf(found, test);
  const firstTests = partners.slice(0, PARTNERS_NAMED).map((id) => found.history.tests[id] as KnownTest);
  return { test, cluster: nameOfCluster(cluster), count: partners.length, firstTests };
}
