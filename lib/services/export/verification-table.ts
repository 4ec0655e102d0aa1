import { listVerifications } from "../verification/list";
import { table } from "./table";

export const VERIFICATION_TABLES = {
  verifications: table(listVerifications, {
    number: (row) => row.number,
    title: (row) => row.title,
    repository: (row) => row.repository,
    source: (row) => row.source,
    branch: (row) => row.branch,
    base: (row) => row.base,
    head: (row) => row.head,
    pull_request_url: (row) => row.pullRequest?.url ?? null,
    status: (row) => row.status,
    phase: (row) => row.phase,
    verdict: (row) => row.verdict,
    scenarios: (row) => row.counts?.scenarios ?? null,
    passed: (row) => row.counts?.passed ?? null,
    failed: (row) => row.counts?.failed ?? null,
    fixes: (row) => row.counts?.fixes ?? null,
    started_by: (row) => row.createdBy,
    updated_at: (row) => row.updatedAt,
  }),
};
