import { listBroken, listSuspects } from "../quarantine/suspects";
import { listQuarantines, type QuarantineView } from "../quarantine/view";
import { testColumns } from "./result-tables";
import { table } from "./table";

const ofItsTest = Object.entries(testColumns).map(
  ([name, cellOf]) => [name, ({ test }: QuarantineView) => cellOf(test)] as const,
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
  quarantines: table(listQuarantines, {
    ...Object.fromEntries(ofItsTest),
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
