import { listLedger } from "../ledger/read";
import { table } from "./table";

export const LEDGER_TABLES = {
  ledger: table(listLedger, {
    id: (row) => row.id,
    kind: (row) => row.kind,
    repository: (row) => row.repository,
    file: (row) => row.file,
    suite: (row) => row.suite.join(" > "),
    title: (row) => row.title,
    variant: (row) => row.variant,
    who: (row) => row.who,
    at: (row) => row.at,
    why: (row) => row.why,
    pull_request: (row) => row.pullRequest,
    pull_request_url: (row) => row.pullRequestUrl,
    commit: (row) => row.evidence.commit ?? null,
    ended_at: (row) => row.endedAt,
    ending: (row) => row.ending,
  }),
};
