import { insertRows, type Transaction } from "@/lib/adapters/database/client";
import type { FeatureRecord } from "@/lib/engines/curation/inventory";
import type { Candidate } from "@/lib/engines/curation/scan";
import { testKey } from "@/lib/formats/ids";
import type { Problem } from "@/lib/formats/problem";
import type { WorkspaceContext } from "../context";
import type { ScanResult } from "./scan-commits";

const FEATURES_PER_TRANSACTION = 50;

export type FeatureDetail = Pick<FeatureRecord, "criteria" | "struckCriteria" | "openRegressions">;

async function insertFeatures(tx: Transaction, workspaceId: string, features: FeatureRecord[]): Promise<void> {
  const featureRows = features.map(
    ({ id, digest, title, planPath, tests, criteria, struckCriteria, openRegressions }) => ({
      workspaceId,
      id,
      digest,
      title,
      planPath,
      testCount: tests.length,
      criteriaCount: criteria.length,
      uncoveredCount: criteria.filter((criterion) => criterion.tests.length === 0).length,
      regressionCount: openRegressions.length,
      detail: { criteria, struckCriteria, openRegressions } satisfies FeatureDetail,
    }),
  );
  const testRows = features
    .flatMap(({ tests }) => tests)
    .map(({ feature, entry, criteria, timeline, ...test }) => ({
      ...test,
      workspaceId,
      featureId: feature,
      covers: entry.covers,
      tier: entry.tier,
      criteria: criteria.join(", "),
      detail: { entry, timeline },
    }));
  await insertRows(tx, "Feature", featureRows);
  await insertRows(tx, "PlanTest", testRows);
  await insertRows(
    tx,
    "CurationTask",
    features.flatMap(({ id, curationTasks }) => curationTasks.map((task) => ({ ...task, workspaceId, featureId: id }))),
  );
}

/** In short transactions, so that pages keep answering. Each feature's digest lands with its rows, so an interrupted scan loses nothing. */
export async function storeFeatures(
  ctx: WorkspaceContext,
  result: ScanResult,
  report: (progress: string) => Promise<void>,
): Promise<void> {
  const { changedFeatures, goneFeatures } = result;
  const workspaceId = ctx.workspace.id;
  await ctx.db.feature.deleteMany({ where: { workspaceId, id: { in: goneFeatures } } });
  for (let start = 0; start < changedFeatures.length; start += FEATURES_PER_TRANSACTION) {
    await report(`Saved ${start.toLocaleString("en")} of ${changedFeatures.length.toLocaleString("en")} features`);
    const batch = changedFeatures.slice(start, start + FEATURES_PER_TRANSACTION);
    await ctx.db.$transaction(async (tx) => {
      await tx.feature.deleteMany({ where: { workspaceId, id: { in: batch.map(({ id }) => id) } } });
      await insertFeatures(tx, workspaceId, batch);
    });
  }
}

function candidateRow(candidate: Candidate, rejected: Set<string>) {
  const { key, kind, status, reason, refusal, finding, retire, keep } = candidate;
  const subject = retire[0] ?? finding.tests[0];
  return {
    key,
    kind,
    status,
    reason,
    fingerprint: finding.fingerprint,
    isRejected: rejected.has(finding.fingerprint),
    featureId: subject.feature,
    testId: subject.testId,
    tests: ` ${[...retire, ...(keep ? [keep] : [])].map(testKey).join(" ")} `,
    refusalCode: refusal?.code,
    detail: candidate,
  };
}

export async function storeFindings(
  tx: Transaction,
  workspaceId: string,
  result: ScanResult,
  problems: Problem[],
  rejected: Set<string>,
): Promise<void> {
  const { pairs, clusters } = result.coFailures;
  const clusterOf = new Map(
    clusters.flatMap(({ fingerprint, tests }) => tests.map((test) => [testKey(test), fingerprint])),
  );
  const pairRows = pairs.map(({ a, b, criteriaA, criteriaB, qualifies, ...counts }) => ({
    ...counts,
    featureA: a.feature,
    testA: a.testId,
    criteriaA: criteriaA.join(", "),
    ratioA: counts.joint / counts.ownA,
    featureB: b.feature,
    testB: b.testId,
    criteriaB: criteriaB.join(", "),
    ratioB: counts.joint / counts.ownB,
    cluster: qualifies ? clusterOf.get(testKey(a)) : null,
  }));
  const numbered = (rows: object[]): object[] => rows.map((row, position) => ({ ...row, workspaceId, position }));

  const where = { workspaceId };
  await tx.candidate.deleteMany({ where });
  await tx.coFailure.deleteMany({ where });
  await tx.problem.deleteMany({ where });
  await insertRows(tx, "Candidate", numbered(result.candidates.map((candidate) => candidateRow(candidate, rejected))));
  await insertRows(tx, "CoFailure", numbered(pairRows));
  await insertRows(tx, "Problem", numbered(problems));
}
