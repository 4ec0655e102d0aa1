import { randomUUID } from "node:crypto";
import { insertRows, type Run, storableText, type Transaction } from "@/lib/adapters/database/client";
import { packColumns, unpackColumns } from "@/lib/adapters/database/packed-columns";
import { memoize, unique } from "@/lib/engines/collections";
import { fingerprint } from "@/lib/engines/fingerprint";
import { NO_RESULTS, type PlacedResult, withResults } from "@/lib/engines/health/columns";
import { CODES, type KnownTest } from "@/lib/engines/health/history";
import { signatureOf } from "@/lib/engines/health/signature";
import { totalsOf } from "@/lib/engines/health/totals";
import { LONGEST_MESSAGE } from "@/lib/formats/reports/limits";
import { nameKey, type TestName, type TestResult } from "@/lib/formats/reports/report";
import type { WorkspaceContext } from "../context";
import { nextResultsVersion, testsAsOf } from "./catalogue";

/** Results that agree in all of this are shards of one run. */
export interface RunIdentity {
  source: "upload" | "github" | "csv" | "events";
  repository: string;
  commit: string | null;
  /** Empty for the default branch. */
  branch: string;
  job: string;
  /** The CI service's own id for the run, which tells two runs of one commit apart. */
  build: string;
  attempt: number;
}

export interface Shard {
  results: TestResult[];
  suiteErrors?: string[];
  startedAt: Date;
  /** Of the run on its CI service. */
  url?: string | null;
}

export type StoredRun = Pick<Run, "id" | "number">;

export interface ResultsWriter {
  tx: Transaction;
  findRun(identity: RunIdentity): Promise<StoredRun | null>;
  /** Starts the run if this is its first shard. */
  add(identity: RunIdentity, shard: Shard): Promise<StoredRun>;
}

/** Lets the shards of a run share one search of the code. */
const MATCHING_DELAY_MS = 1000;
const MOST_SUITE_ERRORS = 20;
/** More than this is an outage, in which every test fails alike. */
const MOST_MESSAGES_PER_SHARD = 2000;

const keyOfTest = (repository: string, origin: string, name: TestName): string =>
  `${repository}\0${origin}\0${nameKey(name)}`;
const idsByKey = memoize(
  (tests: KnownTest[]) => new Map(tests.map((test) => [keyOfTest(test.repository, test.origin, test), test.id])),
);

const UNSTORABLE = /[\0\p{Surrogate}]/u;
const storable = (text: string): string => (UNSTORABLE.test(text) ? storableText(text) : text);
const storableName = ({ file, suite, title, variant }: TestName): TestName => ({
  file: storable(file),
  suite: suite.map(storable),
  title: storable(title),
  variant: storable(variant),
});

export const keyOfRun = ({ source, repository, commit, branch, job, build, attempt }: RunIdentity): string =>
  // Pulled and uploaded reports of one run belong together.
  fingerprint([source === "github" ? "upload" : source, repository, commit, branch, job, build, attempt]);

function failureRows(
  results: TestResult[],
  placed: PlacedResult[],
): { test: number; signature: string; message: string }[] {
  return results
    .flatMap(({ message }, index) => (message ? { test: (placed[index] as PlacedResult).test, message } : []))
    .slice(0, MOST_MESSAGES_PER_SHARD)
    .map(({ test, message }) => ({
      test,
      signature: signatureOf(message),
      message: message.slice(0, LONGEST_MESSAGE),
    }));
}

/** Everything that `work` adds is stored together, or not at all. For callers that have checked their own permission. */
export async function writeResults<T>(ctx: WorkspaceContext, work: (writer: ResultsWriter) => Promise<T>): Promise<T> {
  const workspaceId = ctx.workspace.id;
  const newIds = new Map<string, number>();
  const result = await ctx.db.$transaction(async (tx) => {
    const version = await nextResultsVersion(tx, ctx);
    const tests = await testsAsOf(tx, ctx, version - 1);
    const knownIds = idsByKey(tests);
    const whereRun = (identity: RunIdentity) => ({ workspaceId_key: { workspaceId, key: keyOfRun(identity) } });

    async function place({ source, repository }: RunIdentity, results: TestResult[]): Promise<PlacedResult[]> {
      const origin = source === "events" ? "plan" : "code";
      const rows: object[] = [];
      const placed = results.map((result) => {
        const name = storableName(result);
        const key = keyOfTest(repository, origin, name);
        let test = knownIds.get(key) ?? newIds.get(key);
        if (test === undefined) {
          test = tests.length + newIds.size;
          newIds.set(key, test);
          rows.push({ workspaceId, id: test, repository, origin, version, ...name });
        }
        return { test, code: CODES[result.outcome], durationMs: result.durationMs };
      });
      await insertRows(tx, "TestCase", rows);
      return placed;
    }

    async function add(
      identity: RunIdentity,
      { results, suiteErrors = [], startedAt, url }: Shard,
    ): Promise<StoredRun> {
      const placed = await place(identity, results);
      const earlier = await tx.run.findUnique({ where: whereRun(identity) });
      const columns = withResults(
        earlier ? unpackColumns(earlier.columns) : NO_RESULTS,
        placed,
        identity.commit !== null,
      );
      const totals = totalsOf(columns);
      const errors = suiteErrors.map((error) => storableText(error.slice(0, LONGEST_MESSAGE)));
      const data = {
        ...totals,
        total: totals.passed + totals.failed + totals.skipped + totals.flaky,
        version,
        columns: packColumns(columns),
        suiteErrors: unique([...(earlier?.suiteErrors ?? []), ...errors]).slice(0, MOST_SUITE_ERRORS),
        startedAt: earlier && earlier.startedAt < startedAt ? earlier.startedAt : startedAt,
        storedAt: ctx.now(),
        url: url ?? earlier?.url,
      };
      const select = { id: true, number: true };
      const run = earlier
        ? await tx.run.update({ where: { id: earlier.id }, data, select })
        : await tx.run.create({
            data: { ...identity, ...data, workspaceId, key: keyOfRun(identity), number: await nextRunNumber() },
            select,
          });
      await insertRows(
        tx,
        "Failure",
        failureRows(results, placed).map((row) => ({ ...row, id: randomUUID(), workspaceId, runId: run.id })),
      );
      return run;
    }

    const nextRunNumber = async (): Promise<number> =>
      (await tx.workspace.update({ where: { id: workspaceId }, data: { runsNumbered: { increment: 1 } } }))
        .runsNumbered;
    const findRun = (identity: RunIdentity): Promise<StoredRun | null> =>
      tx.run.findUnique({ where: whereRun(identity), select: { id: true, number: true } });
    return work({ tx, findRun, add });
  });
  // The results are stored whatever happens here, and the tick makes up for a job that is not sent.
  if (newIds.size > 0) await ctx.jobs.send("matching", workspaceId, MATCHING_DELAY_MS).catch(() => {});
  return result;
}
