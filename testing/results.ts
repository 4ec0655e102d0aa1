import { NO_RESULTS, withResults } from "@/lib/engines/health/columns";
import { CODES, type History, type KnownTest, type RunRecord } from "@/lib/engines/health/history";
import type { Outcome, TestResult } from "@/lib/formats/reports/report";
import { HOUR_MS } from "@/lib/formats/time";
import type { WorkspaceContext } from "@/lib/services/context";
import { type RunIdentity, type Shard, type StoredRun, writeResults } from "@/lib/services/results/store";

const MARKS: Record<string, Outcome> = { ".": "passed", F: "failed", s: "skipped", r: "flaky" };

/** By title, one mark a run: `.` passed, `F` failed, `s` skipped, `r` passed on a retry, and a space for no result. */
export type Strips = Record<string, string>;

export const resultOf = (title: string, outcome: Outcome, more: Partial<TestResult> = {}): TestResult => ({
  file: "shop.test.js",
  suite: [],
  title,
  variant: "",
  outcome,
  durationMs: 100,
  message: outcome === "failed" || outcome === "flaky" ? `${title} went wrong` : null,
  ...more,
});

const runCount = (strips: Strips): number => Math.max(0, ...Object.values(strips).map(({ length }) => length));
const commitOf = (index: number): string => (index + 1).toString(16).padStart(40, "0");

/** Runs an hour apart, each of its own commit unless `runOf` says otherwise. Ids follow the order of the strips. */
export function historyOf(strips: Strips, runOf: (index: number) => Partial<RunRecord> = () => ({})): History {
  const shared = { repository: "shop/api", origin: "code", continuesAs: null, place: null } as const;
  const tests = Object.keys(strips).map(
    (title, id): KnownTest => ({ ...shared, id, file: "shop.test.js", suite: [], title, variant: "" }),
  );
  const runs = Array.from({ length: runCount(strips) }, (_, index): RunRecord => {
    const results = Object.values(strips).flatMap((strip, test) => {
      const outcome = MARKS[strip[index] ?? ""];
      return outcome ? { test, code: CODES[outcome], durationMs: 100 } : [];
    });
    return {
      ...withResults(NO_RESULTS, results, true),
      ...{ number: index + 1, repository: "shop/api", commit: commitOf(index), branch: "", job: "", attempt: 1 },
      ...{ startedAt: Date.parse("2026-05-01") + index * HOUR_MS, isBroken: false },
      ...runOf(index),
    };
  });
  return { tests, runs };
}

/** In the workspace's code repository, or else its first. Give `build` to keep runs of one commit apart. */
export async function addRun(
  ctx: WorkspaceContext,
  results: TestResult[],
  { suiteErrors, startedAt = ctx.now(), ...identity }: Partial<RunIdentity & Omit<Shard, "results" | "url">> = {},
): Promise<StoredRun> {
  const where = { workspaceId: ctx.workspace.id };
  const { name } = await ctx.db.repository.findFirstOrThrow({ where, orderBy: { role: "asc" } });
  const commit = commitOf(await ctx.db.run.count({ where }));
  const run = { source: "upload", repository: name, commit, branch: "", job: "", build: "", attempt: 1 } as const;
  return writeResults(ctx, ({ add }) => add({ ...run, ...identity }, { results, suiteErrors, startedAt }));
}

/** Stores the strips as runs an hour apart, the last of them now. */
export async function addRuns(ctx: WorkspaceContext, strips: Strips, more: Partial<TestResult> = {}): Promise<void> {
  const count = runCount(strips);
  for (let index = 0; index < count; index++) {
    const results = Object.entries(strips).flatMap(([title, strip]) => {
      const outcome = MARKS[strip[index] ?? ""];
      return outcome ? resultOf(title, outcome, more) : [];
    });
    await addRun(ctx, results, { startedAt: new Date(ctx.now().getTime() - (count - 1 - index) * HOUR_MS) });
  }
}
