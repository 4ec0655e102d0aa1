import { fromJson } from "@/lib/adapters/database/client";
import type { CandidateKind } from "@/lib/engines/curation/finding";
import { listWaitingAudits } from "../audit/duties";
import type { AuditRow } from "../audit/list";
import { authorize, type WorkspaceContext } from "../context";
import { listOpenTasks, type TaskRow } from "../curation/list-tasks";
import { listWaitingDispatches, type WaitingDispatch } from "../dispatch/waiting";
import { type FindingTotals, getFindingTotals } from "../harness/scan/list";
import { type CodeScanStatus, getCodeScanStatus } from "../harness/scan/status";
import { type FlakyDuties, getFlakyDuties } from "../quarantine/duties";
import type { ScanSummary } from "../scan/request-scan";
import type { FeatureDetail } from "../scan/store-scan";
import { type FoundPlan, listUncheckedPlans } from "../task-plans/unchecked";
import { listWaitingVerifications } from "../verification/list";
import type { VerificationRow } from "../verification/view-types";

import { NEEDING_A_PERSON } from "./pulse";

export interface TrendPoint extends Pick<ScanSummary, "tests" | "candidates" | "uncoveredCriteria"> {
  at: Date;
}

export interface OpenRegression {
  feature: string;
  testId: string;
  filedAt: string;
}

export interface Overview {
  proposals: { number: number; title: string; state: string; stateReason: string | null }[];
  deliveries: { id: string; number: number; title: string; state: string; objection: string | null }[];
  uncheckedPlans: FoundPlan[];
  dispatches: WaitingDispatch[];
  audits: AuditRow[];
  verifications: VerificationRow[];
  readyTasks: TaskRow[];
  flaky: FlakyDuties;
  candidatesByKind: { kind: CandidateKind; count: number }[];
  /** Candidates in test code. */
  findings: FindingTotals;
  testCode: CodeScanStatus;
  criteria: number;
  /** Oldest first. */
  openRegressions: OpenRegression[];
  /** Oldest first. */
  trend: TrendPoint[];
}

const TREND_POINTS = 120;

async function listOpenRegressions({ db, workspace }: WorkspaceContext): Promise<OpenRegression[]> {
  const where = { workspaceId: workspace.id, regressionCount: { gt: 0 } };
  return (await db.feature.findMany({ where, select: { id: true, detail: true } }))
    .flatMap(({ id, detail }) =>
      fromJson<FeatureDetail>(detail).openRegressions.map(({ testId, filedAt }) => ({ feature: id, testId, filedAt })),
    )
    .sort((a, b) => Date.parse(a.filedAt) - Date.parse(b.filedAt));
}

export async function getOverview(ctx: WorkspaceContext): Promise<Overview> {
  authorize(ctx, "read");
  const { db } = ctx;
  const where = { workspaceId: ctx.workspace.id };
  const kinds = await db.candidate.groupBy({
    by: ["kind"],
    where: { ...where, status: { not: "refused" }, isRejected: false },
    _count: true,
  });
  const { _sum: totals } = await db.feature.aggregate({ where, _sum: { criteriaCount: true } });
  const scans = await db.scan.findMany({
    where: { ...where, status: "done" },
    orderBy: { id: "desc" },
    take: TREND_POINTS,
  });
  return {
    proposals: await db.proposal.findMany({
      where: { ...where, ...NEEDING_A_PERSON },
      select: { number: true, title: true, state: true, stateReason: true },
      orderBy: { number: "asc" },
    }),
    deliveries: await db.delivery.findMany({
      where: { ...where, state: { in: ["open", "merged"] } },
      select: { id: true, number: true, title: true, state: true, objection: true },
      orderBy: { number: "asc" },
    }),
    uncheckedPlans: await listUncheckedPlans(ctx),
    dispatches: await listWaitingDispatches(ctx),
    audits: await listWaitingAudits(ctx),
    verifications: await listWaitingVerifications(ctx),
    readyTasks: (await listOpenTasks(ctx)).filter(({ state }) => state === "ready"),
    flaky: await getFlakyDuties(ctx),
    candidatesByKind: kinds
      .map(({ kind, _count: count }) => ({ kind: kind as CandidateKind, count }))
      .sort((a, b) => b.count - a.count),
    findings: await getFindingTotals(ctx),
    testCode: await getCodeScanStatus(ctx),
    criteria: totals.criteriaCount ?? 0,
    openRegressions: await listOpenRegressions(ctx),
    trend: scans.reverse().map(({ createdAt, summary }) => {
      const { tests, candidates, uncoveredCriteria } = fromJson<ScanSummary>(summary);
      return { at: createdAt, tests, candidates, uncoveredCriteria };
    }),
  };
}
