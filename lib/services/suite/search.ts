import { CATEGORY_LABELS } from "@/lib/engines/harness/categories";
import { fullName } from "@/lib/formats/reports/report";
import { listAudits } from "../audit/list";
import type { WorkspaceContext } from "../context";
import { searchFindings } from "../harness/scan/list";
import { findingPath, subjectOf } from "../harness/scan/row";
import { listProposals } from "../proposals/list";
import { listResultTests } from "../results/list-tests";
import { readTableQuery } from "../table";
import { listVerifications } from "../verification/list";
import { listFeatures } from "./features";
import { listTests } from "./tests";

export interface SearchHit {
  group: "Tests" | "Features" | "Candidates" | "Proposals" | "Audits" | "Verifications";
  label: string;
  hint: string;
  /** Under the workspace. */
  path: string;
}

const HITS_PER_GROUP = 6;

export async function searchWorkspace(ctx: WorkspaceContext, text: string): Promise<SearchHit[]> {
  const query = { ...readTableQuery({ q: text }), pageSize: HITS_PER_GROUP };
  const [tests, features, proposals] = [
    await listTests(ctx, query),
    await listFeatures(ctx, query),
    await listProposals(ctx, query),
  ];
  const results = await listResultTests(ctx, query);
  const inResults = results.rows.filter(({ origin }) => origin === "code");
  return [
    ...features.rows.map(
      ({ id, title }): SearchHit => ({ group: "Features", label: id, hint: title, path: `/features/${id}` }),
    ),
    ...tests.rows.map(
      ({ featureId, testId }): SearchHit => ({
        group: "Tests",
        label: testId,
        hint: featureId,
        path: `/tests/${featureId}/${testId}`,
      }),
    ),
    ...inResults.map(
      (test): SearchHit => ({
        group: "Tests",
        label: fullName(test),
        hint: test.file,
        path: `/tests/results/${test.id}`,
      }),
    ),
    ...(await searchFindings(ctx, query)).rows.map(
      (finding): SearchHit => ({
        group: "Candidates",
        label: subjectOf(finding),
        hint: finding.refusal ? "Refused" : CATEGORY_LABELS[finding.category],
        path: findingPath(finding),
      }),
    ),
    ...proposals.rows.map(
      ({ number, title }): SearchHit => ({
        group: "Proposals",
        label: title,
        hint: `#${number}`,
        path: `/proposals/${number}`,
      }),
    ),
    ...(await listAudits(ctx, query)).rows.map(
      ({ number, title, repository }): SearchHit => ({
        group: "Audits",
        label: title,
        hint: repository,
        path: `/audits/${number}`,
      }),
    ),
    ...(await listVerifications(ctx, query)).rows.map(
      ({ number, title }): SearchHit => ({
        group: "Verifications",
        label: title,
        hint: `Verification ${number}`,
        path: `/verifications/${number}`,
      }),
    ),
  ];
}
