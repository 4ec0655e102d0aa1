import { groupBy, unique } from "@/lib/engines/collections";
import { currentId, durationIn, type History, type KnownTest } from "@/lib/engines/health/history";
import { statisticsOf } from "@/lib/engines/health/statistics";
import type { ActivityRow } from "../activity/read";
import type { WorkspaceContext } from "../context";
import type { TableQuery } from "../table";
import { requireTest } from "./catalogue";
import { readableHistory } from "./history";
import { type ResultTestRow, stripOf, testRowOf } from "./test-rows";

export interface FailureGroup {
  signature: string;
  /** The latest, in full. */
  message: string;
  /** Newest first. */
  runs: number[];
}

export interface ResultTestView extends ResultTestRow {
  /** Oldest first. */
  durations: { run: number; ms: number }[];
  /** The most frequent first. */
  failureGroups: FailureGroup[];
  formerNames: KnownTest[];
  /** The same test with other parameters, or in another browser. */
  variants: ResultTestRow[];
  /** For a plan's test that is still in its plan. */
  plan: { criteria: string; covers: string } | null;
  decisions: ActivityRow[];
}

const LONGEST_STRIP = 200;
const MOST_VARIANTS = 50;
const MOST_FAILURES_READ = 500;

export async function failureGroupsOf(
  ctx: WorkspaceContext,
  { runs }: History,
  ids: number[],
): Promise<FailureGroup[]> {
  const failures = await ctx.db.failure.findMany({
    where: {
      workspaceId: ctx.workspace.id,
      test: { in: ids },
      run: { number: { in: runs.map(({ number }) => number) } },
    },
    select: { signature: true, message: true, run: { select: { number: true } } },
    orderBy: { run: { startedAt: "desc" } },
    take: MOST_FAILURES_READ,
  });
  return [...groupBy(failures, ({ signature }) => signature)]
    .map(([signature, group]) => ({
      signature,
      message: group[0]?.message ?? "",
      runs: unique(group.map(({ run }) => run.number)),
    }))
    .sort((a, b) => b.runs.length - a.runs.length);
}

export function isVariantOf(test: KnownTest, other: KnownTest): boolean {
  if (other.id === test.id || other.repository !== test.repository) return false;
  if (test.place && other.place) return test.place.line === other.place.line && test.place.file === other.place.file;
  return other.title === test.title && other.file === test.file && other.suite.join() === test.suite.join();
}

/** The ids of its other variants that have a result. */
export const variantsOf = (history: History, test: KnownTest): number[] =>
  statisticsOf(history).present.filter((other) => isVariantOf(test, history.tests[other] as KnownTest));

export async function getResultTest(
  ctx: WorkspaceContext,
  id: string | number,
  filters: TableQuery["filters"],
): Promise<ResultTestView> {
  const history = await readableHistory(ctx, filters);
  const { tests, runs } = history;
  const test = await requireTest(ctx, id);
  const workspaceId = ctx.workspace.id;
  const formerNames = tests.filter((other) => other.continuesAs !== null && currentId(tests, other.id) === test.id);
  const ids = [test, ...formerNames].map((known) => known.id);
  const planKey = { workspaceId, featureId: test.suite[0] ?? "", testId: test.title };
  return {
    ...testRowOf(history, test.id),
    ...test,
    strip: stripOf(history, test.id, LONGEST_STRIP),
    durations: runs
      .flatMap((run) => {
        const ms = durationIn(run, test.id);
        return ms ? { run: run.number, ms } : [];
      })
      .slice(-LONGEST_STRIP),
    failureGroups: await failureGroupsOf(ctx, history, ids),
    formerNames,
    variants: variantsOf(history, test)
      .slice(0, MOST_VARIANTS)
      .map((other) => testRowOf(history, other)),
    plan:
      test.origin === "plan"
        ? await ctx.db.planTest.findFirst({ where: planKey, select: { criteria: true, covers: true } })
        : null,
    decisions: await ctx.db.activity.findMany({
      where: { workspaceId, test: { in: ids } },
      omit: { detail: true },
      orderBy: { id: "desc" },
    }),
  };
}

/** A plan's test as its execution events have it. */
export async function findPlanTestResults(
  ctx: WorkspaceContext,
  feature: string,
  testId: string,
): Promise<ResultTestRow | null> {
  const history = await readableHistory(ctx, {});
  const test = history.tests.find(
    ({ origin, suite, title }) => origin === "plan" && suite[0] === feature && title === testId,
  );
  const row = test && testRowOf(history, currentId(history.tests, test.id));
  return row?.health ? row : null;
}
