import { fromJson } from "@/lib/adapters/database/client";
import { groupBy } from "@/lib/engines/collections";
import { CODES, currentId, durationIn, type KnownTest, outcomeIn, type RunRecord } from "@/lib/engines/health/history";
import type { Outcome, ReportSummary } from "@/lib/formats/reports/report";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asNumber } from "../fields";
import { pagedList, type TablePage, type TableQuery } from "../table";
import { inTurns } from "../turns";
import { knownTests } from "./catalogue";
import { loadRuns, type RunRow } from "./history";
import { type RunSummary, summaryOf } from "./list-runs";
import { nameRanks, searchTests } from "./test-search";

export interface ReceiptView {
  id: string;
  fileName: string;
  uploadedBy: string;
  createdAt: Date;
  summary: ReportSummary;
}

export interface RunView extends RunSummary {
  receipts: ReceiptView[];
  receiptCount: number;
  /** Other runs of the same commit. */
  siblings: RunSummary[];
}

const MOST_SIBLINGS = 20;
/** A run may have thousands, which would take longer to show than its results. */
const FIRST_RECEIPTS = 20;

async function requireRun(ctx: WorkspaceContext, number: string | number): Promise<RunRow> {
  authorize(ctx, "read");
  const where = { workspaceId: ctx.workspace.id, number: asNumber(number) };
  return found(await ctx.db.run.findFirst({ where, omit: { columns: true } }), "That run");
}

export async function getRun(
  ctx: WorkspaceContext,
  number: string | number,
  withAllReceipts = false,
): Promise<RunView> {
  const run = await requireRun(ctx, number);
  const { id, workspaceId, repository, commit } = run;
  const take = withAllReceipts ? undefined : FIRST_RECEIPTS;
  const receipts = await ctx.db.receipt.findMany({ where: { runId: id }, orderBy: { id: "asc" }, take });
  const where = { workspaceId, repository, commit, id: { not: id } };
  const siblings = commit
    ? await ctx.db.run.findMany({ where, omit: { columns: true }, orderBy: { number: "asc" }, take: MOST_SIBLINGS })
    : [];
  return {
    ...summaryOf(run),
    receipts: receipts.map((receipt) => ({ ...receipt, summary: fromJson<ReportSummary>(receipt.summary) })),
    receiptCount: receipts.length === take ? await ctx.db.receipt.count({ where: { runId: id } }) : receipts.length,
    siblings: siblings.map(summaryOf),
  };
}

export interface RunResultRow extends KnownTest {
  outcome: Outcome;
  durationMs: number | null;
  message: string | null;
}

/** What needs a look comes first. */
const OUTCOME_ORDER: Outcome[] = ["failed", "flaky", "skipped", "passed"];

function order(run: RunRecord, tests: KnownTest[], { sort, isDescending, filters }: TableQuery): number[] {
  const ranks = nameRanks(tests);
  const byName = new Uint32Array(tests.length);
  for (let id = 0; id < tests.length; id++) byName[ranks[id] as number] = id;
  const groups = groupBy(byName, (id) => run.outcomes[id]);
  const wanted = OUTCOME_ORDER.filter((outcome) => (filters.outcome ?? outcome) === outcome);
  const ids = wanted.flatMap((outcome) => groups.get(CODES[outcome]) ?? []);
  const measure = sort === "duration" ? run.durations : sort === "test" ? ranks : null;
  if (measure) ids.sort((a, b) => (measure[a] as number) - (measure[b] as number));
  return isDescending ? ids.reverse() : ids;
}

/** The run is named by the filter `run`. */
export async function listRunResults(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<RunResultRow>> {
  const row = await requireRun(ctx, query.filters.run ?? "");
  const tests = await knownTests(ctx);
  await inTurns(nameRanks.steps(tests));
  const run = (await loadRuns(ctx, [row], tests))[0] as RunRecord;
  const page = await pagedList(query, searchTests(tests, order(run, tests, query), query), (id) => id);

  const shown = new Set(page.rows);
  const names = tests.filter(({ id, continuesAs }) => shown.has(continuesAs === null ? id : currentId(tests, id)));
  const failures = await ctx.db.failure.findMany({ where: { runId: row.id, test: { in: names.map(({ id }) => id) } } });
  const messages = new Map(failures.map(({ test, message }) => [currentId(tests, test), message]));
  const rows = page.rows.map((id) => ({
    ...(tests[id] as KnownTest),
    outcome: outcomeIn(run, id) as Outcome,
    durationMs: durationIn(run, id),
    message: messages.get(id) ?? null,
  }));
  return { ...page, rows };
}
