import { randomUUID } from "node:crypto";
import { insertRows, type Run, storableText, type Transaction } from "@/lib/adapters/database/client";
import { packColumns, unpackColumns } from "@/lib/adapters/database/packed-columns";
import { unique } from "@/lib/engines/collections";
import { fingerprint } from "@/lib/engines/fingerprint";
import { NO_RESULTS, type PlacedResult, withResults } from "@/lib/engines/health/columns";
import { CODES } from "@/lib/engines/health/history";
import { signatureOf } from "@/lib/engines/health/signature";
import { totalsOf } from "@/lib/engines/health/totals";
import { LONGEST_MESSAGE } from "@/lib/formats/reports/limits";
import type { TestResult } from "@/lib/formats/reports/report";
import type { WorkspaceContext } from "../context";
import { nextResultsVersion, rememberTests, testsAsOf } from "./catalogue";
import { type Numbering, startNumbering } from "./numbering";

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

interface Write {
  tx: Transaction;
  ctx: WorkspaceContext;
  version: number;
  numbering: Numbering;
}

const whereRun = ({ workspace }: WorkspaceContext, identity: RunIdentity) => ({
  workspaceId_key: { workspaceId: workspace.id, key: keyOfRun(identity) },
});
const select = { id: true, number: true };

async function nextRunNumber({ tx, ctx }: Write): Promise<number> {
  const data = { runsNumbered: { increment: 1 } };
  return (await tx.workspace.update({ where: { id: ctx.workspace.id }, data })).runsNumbered;
}

async function addShard(write: Write, identity: RunIdentity, shard: Shard): Promise<StoredRun> {
  const { tx, ctx, version, numbering } = write;
  const { results, suiteErrors = [], startedAt, url } = shard;
  const workspaceId = ctx.workspace.id;
  const origin = identity.source === "events" ? "plan" : "code";
  const ids = await numbering.idsOf({ repository: identity.repository, origin }, results);
  const placed = results.map(({ outcome, durationMs }, index) => ({
    test: ids[index] as number,
    code: CODES[outcome],
    durationMs,
  }));

  const earlier = await tx.run.findUnique({ where: whereRun(ctx, identity) });
  const columns = withResults(earlier ? unpackColumns(earlier.columns) : NO_RESULTS, placed, identity.commit !== null);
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
  const run = earlier
    ? await tx.run.update({ where: { id: earlier.id }, data, select })
    : await tx.run.create({
        data: { ...identity, ...data, workspaceId, key: keyOfRun(identity), number: await nextRunNumber(write) },
        select,
      });
  const failures = failureRows(results, placed).map((row) => ({
    ...row,
    id: randomUUID(),
    workspaceId,
    runId: run.id,
  }));
  await insertRows(tx, "Failure", failures);
  return run;
}

/** Everything that `work` adds is stored together, or not at all. For callers that have checked their own permission. */
export async function writeResults<T>(ctx: WorkspaceContext, work: (writer: ResultsWriter) => Promise<T>): Promise<T> {
  const workspaceId = ctx.workspace.id;
  const { result, version, known, added } = await ctx.db.$transaction(async (tx) => {
    const version = await nextResultsVersion(tx, ctx);
    const known = await testsAsOf(tx, ctx, version - 1);
    const numbering = startNumbering(tx, workspaceId, known);
    const result = await work({
      tx,
      findRun: (identity) => tx.run.findUnique({ where: whereRun(ctx, identity), select }),
      add: (identity, shard) => addShard({ tx, ctx, version, numbering }, identity, shard),
    });
    return { result, version, known, added: numbering.added };
  });
  rememberTests(ctx, { version, tests: added.length > 0 ? known.concat(added) : known });
  // The results are stored whatever happens here, and the tick makes up for a job that is not sent.
  if (added.length > 0) await ctx.jobs.send("matching", workspaceId, MATCHING_DELAY_MS).catch(() => {});
  return result;
}
