import { listVerifications } from "../verification/list";
import { listScenarios } from "../verification/scenario-table";
import { viewVerification } from "../verification/view";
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
  "verification-scenarios": table(
    async (ctx, query) => listScenarios((await viewVerification(ctx, query.filters.verification ?? "")).state, query),
    {
      id: (row) => row.scenario.id,
      source: (row) => row.scenario.source,
      category: (row) => row.scenario.category,
      priority: (row) => row.scenario.priority,
      actor: (row) => row.scenario.actor,
      preconditions: (row) => row.scenario.preconditions,
      expected: (row) => row.scenario.expected,
      why_needed: (row) => row.scenario.whyNeeded,
      result: (row) => row.status,
      actual: (row) => row.result?.actual ?? null,
      round: (row) => row.result?.round ?? null,
    },
  ),
};
