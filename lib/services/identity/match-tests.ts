import { randomUUID } from "node:crypto";
import { fromJson, type Repository, toJson, type Workspace } from "@/lib/adapters/database/client";
import { mapInSteps } from "@/lib/engines/steps";
import type { Problem } from "@/lib/formats/problem";
import { type Runtime, systemContext, type WorkspaceContext } from "../context";
import { knownTests } from "../results/catalogue";
import { inTurns } from "../turns";
import { requireCommit } from "../workspaces/require-commit";
import { readLapses } from "./lapses";
import type { LocateRequest, Locations } from "./locate-tests";
import { settle } from "./store-updates";

/** What a code repository keeps of the last time that its tests were matched. */
export interface Matching {
  commit: string;
  /** How many names the workspace's results had then. */
  names: number;
  testsWithoutResult: number;
  unreadableFiles: number;
  /** The first of those files. */
  problems: Problem[];
}

const MOST_PROBLEMS = 100;

export const matchingOf = ({ matching }: Repository): Matching | null => fromJson<Matching | null>(matching);

/** The code repositories that have moved, or whose workspace has results under new names. */
export async function repositoriesDue({ db }: Runtime, workspaceId: string): Promise<Repository[]> {
  const newest = await db.testCase.findFirst({ where: { workspaceId }, orderBy: { id: "desc" }, select: { id: true } });
  if (!newest) return [];
  const repositories = await db.repository.findMany({
    where: { workspaceId, role: "code", scannedCommit: { not: null } },
  });
  return repositories.filter((repository) => {
    const last = matchingOf(repository);
    return last?.commit !== repository.scannedCommit || last?.names !== newest.id + 1;
  });
}

async function locateInTurns({ engines }: Runtime, request: LocateRequest): Promise<Locations> {
  const job = randomUUID();
  let result = await engines.run("locateTests", { job, request });
  while (typeof result === "string")
    result = await engines.run("locateTests", result === "lost" ? { job, request } : { job });
  return result;
}

async function matchRepository(ctx: WorkspaceContext, repository: Repository): Promise<void> {
  const [all, lapses] = [await knownTests(ctx), await readLapses(ctx)];
  const own = all.filter((test) => test.origin === "code" && test.repository === repository.name);
  const tests = await inTurns(mapInSteps(own, (test) => ({ lapse: lapses.get(test.id) ?? null, ...test })));
  const ref = await requireCommit(ctx, { repository, commit: repository.scannedCommit as string });
  const { testsWithoutResult, problems, ...sorted } = await locateInTurns(ctx, {
    ref,
    tests,
    last: matchingOf(repository),
  });
  await settle(ctx, all, new Map(tests.map((test) => [test.id, test])), sorted);
  const matching: Matching = {
    commit: ref.commit,
    names: all.length,
    testsWithoutResult,
    unreadableFiles: problems.length,
    problems: problems.slice(0, MOST_PROBLEMS),
  };
  await ctx.db.repository.updateMany({ where: { id: repository.id }, data: { matching: toJson(matching) } });
}

/** Brings every test's place, lapse and renames up to date with the commits that were last scanned. Safe to repeat. */
export function matchTests(caller: WorkspaceContext): Promise<void> {
  const ctx = systemContext(caller, caller.workspace);
  return ctx.locks.withLock(`matching ${ctx.workspace.id}`, async () => {
    for (const repository of await repositoriesDue(ctx, ctx.workspace.id)) await matchRepository(ctx, repository);
  });
}

export async function requestMatching(runtime: Runtime, { id }: Workspace): Promise<void> {
  if ((await repositoriesDue(runtime, id)).length > 0) await runtime.jobs.send("matching", id);
}

export async function runMatching(runtime: Runtime, workspaceId: string): Promise<void> {
  const workspace = await runtime.db.workspace.findUnique({ where: { id: workspaceId } });
  if (workspace) await matchTests(systemContext(runtime, workspace));
}
