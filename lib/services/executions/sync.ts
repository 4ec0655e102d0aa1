import { insertRows } from "@/lib/adapters/database/client";
import { groupBy, unique } from "@/lib/engines/collections";
import type { WorkspaceContext } from "../context";
import { retentionCutoff } from "../results/retention";
import { type ResultsWriter, writeResults } from "../results/store";
import type { Commits } from "../scan/commit-snapshot";
import { findRepository, requireRepository } from "../workspaces/repositories";
import type { NewExecution } from "./read";

const RUNS_PER_TRANSACTION = 20;

interface EventRun {
  attempt: number;
  executions: [NewExecution, ...NewExecution[]];
}

/** Different plans on one build share a run. A plan that is executed there again starts the next attempt. */
async function groupIntoRuns(ctx: WorkspaceContext, executions: NewExecution[]): Promise<EventRun[]> {
  const earlier = await ctx.db.execution.groupBy({
    by: ["feature", "build"],
    where: { workspaceId: ctx.workspace.id, build: { in: unique(executions.map(({ build }) => build)) } },
    _count: true,
  });
  const attempts = new Map(earlier.map(({ feature, build, _count }) => [`${feature} ${build}`, _count]));
  const runs = groupBy(executions, ({ feature, build }) => {
    const attempt = (attempts.get(`${feature} ${build}`) ?? 0) + 1;
    attempts.set(`${feature} ${build}`, attempt);
    return `${attempt} ${build}`;
  });
  return [...runs].map(([key, group]) => ({
    attempt: Number.parseInt(key, 10),
    executions: group as EventRun["executions"],
  }));
}

async function storeRun({ add }: ResultsWriter, repository: string, { attempt, executions }: EventRun): Promise<void> {
  const [{ commit, build, time }] = executions;
  const results = executions.flatMap((execution) => execution.results);
  if (results.length === 0) return;
  const identity = { repository, commit, branch: "", job: "", build: commit ? "" : build, attempt };
  await add({ ...identity, source: "events" }, { results, startedAt: new Date(time) });
}

async function sync(ctx: WorkspaceContext, { specs, orchestration }: Commits): Promise<void> {
  const { db } = ctx;
  const where = { workspaceId: ctx.workspace.id };
  const last = await db.executionSync.findUnique({ where });
  if (!orchestration || last?.commit === orchestration.commit) return;
  const state = last ?? (await db.executionSync.create({ data: { ...where, since: new Date(0) } }));

  const known = await db.execution.findMany({
    where: { ...where, at: { gte: state.since } },
    select: { digest: true },
  });
  const { executions, since } = await ctx.engines.run("readExecutions", {
    specs,
    orchestration,
    syncedCommit: state.commit,
    since: state.since.getTime(),
    known: new Set(known.map(({ digest }) => digest)),
  });
  const { name } = (await findRepository(ctx, "specs")) ?? (await requireRepository(ctx, "orchestration"));
  const runs = await groupIntoRuns(ctx, executions);
  for (let start = 0; start < runs.length; start += RUNS_PER_TRANSACTION) {
    const batch = runs.slice(start, start + RUNS_PER_TRANSACTION);
    const rows = batch
      .flatMap((run) => run.executions)
      .map(({ digest, feature, build, time }) => ({ ...where, digest, feature, build, at: new Date(time) }));
    await writeResults(ctx, async (writer) => {
      for (const run of batch) await storeRun(writer, name, run);
      await insertRows(writer.tx, "Execution", rows);
    });
  }

  // Events that are dated in the future must not shut out those that are still to come.
  const floor = new Date(Math.min(since, ctx.now().getTime()));
  await db.executionSync.update({ where, data: { commit: orchestration.commit, since: floor } });
  await db.execution.deleteMany({
    where: { ...where, AND: [{ at: { lt: floor } }, { at: { lt: retentionCutoff(ctx) } }] },
  });
}

/** Stores the execution events that are new as runs. One that is interrupted goes on at the next scan. */
export const syncExecutions = (ctx: WorkspaceContext, commits: Commits): Promise<void> =>
  ctx.locks.withLock(`executions ${ctx.workspace.id}`, () => sync(ctx, commits));
