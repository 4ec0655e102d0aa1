import type { KnownTest } from "@/lib/engines/health/history";
import { listDiagnoses } from "../diagnosis/list";
import { listBroken, listSuspects } from "../quarantine/suspects";
import { listQuarantines } from "../quarantine/view";
import { testColumns } from "./result-tables";
import { table } from "./table";

const ofItsTest = Object.fromEntries(
  Object.entries(testColumns).map(([name, cellOf]) => [name, ({ test }: { test: KnownTest }) => cellOf(test)]),
);

export const FLAKY_TABLES = {
  suspects: table(listSuspects, {
    ...testColumns,
    state: (row) => row.state,
    cause: (row) => row.cause,
    runs: (row) => row.runs,
    flakes: (row) => row.flakes,
    commit: (row) => row.evidence?.commit ?? null,
    failed_in: (row) => row.evidence?.failedIn.join(" ") ?? null,
    passed_in: (row) => row.evidence?.passedIn.join(" ") ?? null,
  }),
  "broken-tests": table(listBroken, { ...testColumns, failures: (row) => row.failures }),
  diagnoses: table(listDiagnoses, {
    ...ofItsTest,
    status: (row) => row.status,
    finding: (row) => row.finding?.kind ?? null,
    error: (row) => row.error,
    cause: (row) => row.cause,
    commit: (row) => row.commit,
    started_by: (row) => row.createdBy,
    started_at: (row) => row.createdAt,
  }),
  quarantines: table(listQuarantines, {
    ...ofItsTest,
    state: (row) => row.state,
    reason: (row) => row.reason,
    owner: (row) => row.ownerName,
    started_by: (row) => row.startedBy,
    started_at: (row) => row.startedAt,
    fix_by: (row) => row.fixBy,
    ended_at: (row) => row.endedAt,
    clean_runs: (row) => row.cleanRuns.join(" "),
    proposal: (row) => row.proposalNumber,
    bug: (row) => row.bugUrl,
  }),
};
