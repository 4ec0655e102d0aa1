import { randomUUID } from "node:crypto";
import { z } from "zod";
import { insertRows } from "@/lib/adapters/database/client";
import { groupBy } from "@/lib/engines/collections";
import { fingerprint } from "@/lib/engines/fingerprint";
import { DATE_ORDERS, DECIMAL_MARKS, FIELDS, MEANINGS, NEEDED_FIELDS, UNITS } from "@/lib/formats/history-csv/mapping";
import type { TimedRun } from "@/lib/formats/history-csv/order";
import { type EntryCounts, nameKey, type ReportSummary, type TestResult } from "@/lib/formats/reports/report";
import { plural } from "@/lib/formats/text";
import { DAY_MS } from "@/lib/formats/time";
import { recordActivity } from "../activity/record";
import { settingsOf } from "../config/layers";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput } from "../errors";
import { type RunIdentity, writeResults } from "../results/store";
import { withCsvFile } from "./csv-file";
import { branchIn, chooseRepository, uploadDetails } from "./details";
import type { IncomingFile } from "./read-files";

const importInput = uploadDetails.pick({ repository: true, job: true }).extend({
  mapping: z.object({
    columns: z
      .partialRecord(z.enum(FIELDS), z.int().min(0))
      .refine(
        (columns) => NEEDED_FIELDS.every((field) => field in columns),
        "Choose the run, test and outcome columns.",
      ),
    outcomes: z.array(z.tuple([z.string(), z.enum(MEANINGS)])),
    unit: z.enum(UNITS),
    dateOrder: z.enum(DATE_ORDERS).nullable(),
    decimalMark: z.enum(DECIMAL_MARKS).nullable(),
  }),
});

export interface HistoryImport {
  runs: number;
  tests: number;
  counts: EntryCounts;
  /** Runs that were there already, and stay as they are. */
  knownRuns: number;
  ignoredRows: number;
  /** Of the file's runs, in ISO 8601. */
  from: string;
  to: string;
  /** The scope in which the pages show all of it. */
  filters: { days?: string; branch?: string };
}

function countsOf(results: TestResult[]): EntryCounts {
  const groups = groupBy(results, ({ outcome }) => outcome);
  const [failed = 0, skipped = 0, flaky = 0] = (["failed", "skipped", "flaky"] as const).map(
    (outcome) => groups.get(outcome)?.length,
  );
  return { total: results.length, passed: results.length - failed - skipped, failed, skipped, flaky, suite_errors: 0 };
}

function summaryOf({ results, time }: TimedRun): ReportSummary {
  const startedAt = new Date(time).toISOString();
  return { kind: "tests", format: "csv", counts: countsOf(results), suiteErrors: [], notes: [], startedAt };
}

/** Imports every run of a CSV file, or none. A run whose name an earlier import has used is left as it is. */
export async function importHistory(
  ctx: WorkspaceContext,
  input: unknown,
  file: IncomingFile,
  signal?: AbortSignal,
): Promise<HistoryImport> {
  authorize(ctx, "upload");
  const { mapping, job, repository: name } = parseInput(importInput, input);
  const repository = await chooseRepository(ctx, name);
  const now = ctx.now().getTime();
  const history = await withCsvFile(file, (content) =>
    ctx.readers.run("readCsv", { content, mapping, now }, { signal }),
  );
  const shared = { source: "csv", repository: repository.name, job, attempt: 1 } as const;
  const identityOf = ({ name, commit, branch }: TimedRun): RunIdentity => ({
    ...shared,
    commit: commit || null,
    branch: branchIn(repository, branch),
    build: name,
  });

  const added = await writeResults(ctx, async ({ tx, findRun, add }) => {
    const digest = fingerprint(history.digest, job);
    const run = { workspaceId: ctx.workspace.id, repository: repository.name };
    // Under another mapping its runs would have other names. If some were deleted, they are imported again.
    if ((await tx.receipt.count({ where: { digest, run } })) >= history.runs.length) return [];
    const receipt = { digest, fileName: file.name, kind: "tests", uploadedBy: ctx.actor.name, createdAt: ctx.now() };
    const [runs, receipts]: [TimedRun[], object[]] = [[], []];
    for (const next of history.runs) {
      signal?.throwIfAborted();
      if (await findRun(identityOf(next))) continue;
      const { id } = await add(identityOf(next), { results: next.results, startedAt: new Date(next.time) });
      runs.push(next);
      receipts.push({ ...receipt, id: randomUUID(), runId: id, summary: summaryOf(next) });
      // The embedded database works on this thread.
      await new Promise(setImmediate);
    }
    await insertRows(tx, "Receipt", receipts);
    const summary = `Imported ${plural(runs.length, "run")} from ${file.name}`;
    if (runs.length > 0) await recordActivity(tx, ctx, { action: "results.imported", summary });
    return runs;
  });

  const results = added.flatMap((run) => run.results);
  const [from = now, to = now] = [history.runs[0]?.time, history.runs.at(-1)?.time];
  const settings = settingsOf(ctx.workspace);
  const shownBranch = branchIn(repository, settings.results_branch);
  return {
    runs: added.length,
    tests: new Set(results.map(nameKey)).size,
    counts: countsOf(results),
    knownRuns: history.runs.length - added.length,
    ignoredRows: history.runs.reduce((rows, run) => rows - run.results.length, history.rows),
    from: new Date(from).toISOString(),
    to: new Date(to).toISOString(),
    filters: {
      ...(from < now - settings.results_window_days * DAY_MS && { days: "all" }),
      ...(history.runs.some((run) => identityOf(run).branch !== shownBranch) && { branch: "*" }),
    },
  };
}
