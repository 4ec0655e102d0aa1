import { listGotchaPage, listTrace } from "../dispatch/tables";
import { table } from "./table";

export const DISPATCH_TABLES = {
  trace: table(listTrace, {
    at: (row) => row.at,
    kind: (row) => row.kind,
    task: (row) => row.unit,
    who: (row) => row.actor,
    summary: (row) => row.summary,
    detail: (row) => (row.detail === null ? null : JSON.stringify(row.detail)),
  }),
  gotchas: table(listGotchaPage, {
    repository: (row) => row.repository,
    paths: (row) => row.paths.join("\n"),
    lesson: (row) => row.lesson,
    uses: (row) => row.uses,
    proposal: (row) => row.proposalNumber,
    recorded_at: (row) => row.createdAt,
    archived_at: (row) => row.archivedAt,
  }),
};
