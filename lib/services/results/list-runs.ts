import type { Prisma } from "@/lib/adapters/database/client";
import { unique } from "@/lib/engines/collections";
import { statisticsOf } from "@/lib/engines/health/statistics";
import { authorize, type WorkspaceContext } from "../context";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";
import { type RunRow, readableHistory, runsInScope } from "./history";
import { scopeOf } from "./scope";

export type RunState = "passed" | "flaky" | "failed" | "run_broken" | "no_tests";

export type RunSummary = RunRow & { state: RunState };

const WHOLE = { suiteErrors: { isEmpty: true } };
const STATE_FILTERS: Record<string, Prisma.RunWhereInput> = {
  run_broken: { suiteErrors: { isEmpty: false } },
  failed: { ...WHOLE, failed: { gt: 0 } },
  flaky: { ...WHOLE, failed: 0, flaky: { gt: 0 } },
  passed: { ...WHOLE, failed: 0, flaky: 0, passed: { gt: 0 } },
  no_tests: { ...WHOLE, failed: 0, flaky: 0, passed: 0 },
  not_green: { OR: [{ suiteErrors: { isEmpty: false } }, { failed: { gt: 0 } }, { flaky: { gt: 0 } }] },
};

function stateOf({ suiteErrors, failed, flaky, passed }: RunRow): RunState {
  if (suiteErrors.length > 0) return "run_broken";
  if (failed > 0) return "failed";
  if (flaky > 0) return "flaky";
  return passed > 0 ? "passed" : "no_tests";
}

export const summaryOf = (run: RunRow): RunSummary => ({ ...run, state: stateOf(run) });

async function inState(ctx: WorkspaceContext, filters: TableQuery["filters"]): Promise<Prisma.RunWhereInput> {
  const { state = "" } = filters;
  if (state !== "flaked") return (Object.hasOwn(STATE_FILTERS, state) && STATE_FILTERS[state]) || {};
  const { flakes } = statisticsOf(await readableHistory(ctx, filters));
  return { number: { in: unique([...flakes.values()].flat()).map(({ number }) => number) } };
}

const dayOf = (text = ""): Date | undefined =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) ? new Date(text) : undefined;

const SORTS = { run: "number", tests: "total", failed: "failed", duration: "durationMs", startedAt: "startedAt" };

/** Besides the scope, `from` and `to` are UTC days, the second not included. */
export async function listRuns(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<RunSummary>> {
  authorize(ctx, "read");
  const { from, to } = query.filters;
  const where: Prisma.RunWhereInput = {
    AND: [
      await runsInScope(ctx, scopeOf(ctx, query.filters)),
      await inState(ctx, query.filters),
      { startedAt: { gte: dayOf(from), lt: dayOf(to) } },
      ...searching(query, ["commit", "branch", "job", "build", "repository"]),
    ],
  };
  const orderBy = ordering<Prisma.RunOrderByWithRelationInput>(query, SORTS, [
    { startedAt: "desc" },
    { number: "desc" },
  ]);
  return paged(query, ctx.db.run.count({ where }), async (range) =>
    (await ctx.db.run.findMany({ where, orderBy, omit: { columns: true }, ...range })).map(summaryOf),
  );
}
