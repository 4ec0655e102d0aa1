import type { KnownTest } from "@/lib/engines/health/history";
import { listUnmatchedTests } from "../identity/match-rate";
import { listRuns } from "../results/list-runs";
import { listResultTests } from "../results/list-tests";
import { listRunResults } from "../results/view-run";
import { type Cell, table } from "./table";

export const testColumns: Record<string, (row: KnownTest) => Cell> = {
  id: (row) => row.id,
  repository: (row) => row.repository,
  file: (row) => row.place?.file ?? row.file,
  suite: (row) => row.suite.join(" > "),
  title: (row) => row.title,
  variant: (row) => row.variant,
};

const milliseconds = (ms: number | null): number | null => ms && Math.round(ms);

export const RESULT_TABLES = {
  "result-tests": table(listResultTests, {
    ...testColumns,
    health: (row) => row.health,
    runs: (row) => row.runs,
    failures: (row) => row.failures,
    flakes: (row) => row.flakes,
    mean_ms: (row) => milliseconds(row.meanMs),
  }),
  "unmatched-tests": table(listUnmatchedTests, testColumns),
  runs: table(listRuns, {
    number: (row) => row.number,
    state: (row) => row.state,
    repository: (row) => row.repository,
    commit: (row) => row.commit,
    branch: (row) => row.branch,
    job: (row) => row.job,
    attempt: (row) => row.attempt,
    started_at: (row) => row.startedAt,
    total: (row) => row.total,
    passed: (row) => row.passed,
    flaky: (row) => row.flaky,
    failed: (row) => row.failed,
    skipped: (row) => row.skipped,
    duration_ms: (row) => milliseconds(row.durationMs),
  }),
  "run-results": table(listRunResults, {
    ...testColumns,
    outcome: (row) => row.outcome,
    duration_ms: (row) => milliseconds(row.durationMs),
    message: (row) => row.message,
  }),
};
