import { fromJson } from "@/lib/adapters/database/client";
import { keepUntilWritten } from "@/lib/adapters/database/until-written";
import type { CandidateKind } from "@/lib/engines/curation/finding";
import { REVIEWABLE_STATES } from "@/lib/engines/review/proposal";
import { listWaitingAudits } from "../audit/duties";
import type { AuditRow } from "../audit/list";
import { authorize, type WorkspaceContext } from "../context";
import { listOpenTasks, type TaskRow } from "../curation/list-tasks";
import { listWaitingDispatches, WAITING_DISPATCH, type WaitingDispatch } from "../dispatch/waiting";
import { type FindingTotals, getFindingTotals, PROPOSED, REFUSED } from "../harness/scan/list";
import { type CodeScanStatus, getCodeScanStatus } from "../harness/scan/status";
import { UNDER_WAY } from "../lease";
import { type FlakyDuties, getFlakyDuties } from "../quarantine/duties";
import { getScanStatus, type ScanStatus, type ScanSummary } from "../scan/request-scan";
import type { FeatureDetail } from "../scan/store-scan";
import { type FoundPlan, listUncheckedPlans } from "../task-plans/unchecked";
import { listWaitingVerifications } from "../verification/list";
import type { VerificationRow } from "../verification/view-types";

/** What the frame round every page shows. */
export interface Pulse {
  hasSpecs: boolean;
  hasCode: boolean;
  scan: ScanStatus;
  counts: { candidates: number; refused: number; proposals: number; deliveries: number };
  /** The part of those counts that is in test code. */
  inCode: { candidates: number; refused: number };
  /** Changes whenever a page might show something new. */
  version: string;
  isBusy: boolean;
}

export const NEEDING_A_PERSON = {
  OR: [
    { state: { in: [...REVIEWABLE_STATES, "needs_input", "failed"] } },
    { state: "applying", harnessRun: { status: "blocked" } },
  ],
};

async function readPulse(ctx: WorkspaceContext): Promise<Pulse> {
  const scan = await getScanStatus(ctx);
  const { db } = ctx;
  const where = { workspaceId: ctx.workspace.id };
  const roles = (await db.repository.findMany({ where, select: { role: true } })).map(({ role }) => role);
  const lastActivity = await db.activity.findFirst({ where, orderBy: { id: "desc" }, select: { id: true } });
  const underWay = { ...where, status: { in: UNDER_WAY } };
  const working = [
    ...(await db.operation.findMany({ where: underWay, select: { step: true, attempts: true } })),
    ...(await db.harnessRun.findMany({
      where: { proposal: where, status: "running" },
      select: { progress: true },
      orderBy: { proposalId: "asc" },
    })),
    ...(await db.dispatch.findMany({
      where: { proposal: where, status: underWay.status },
      select: { progress: true },
      orderBy: { proposalId: "asc" },
    })),
    ...(await db.mutationRun.findMany({ where: underWay, select: { progress: true }, orderBy: { id: "asc" } })),
    ...(await db.audit.findMany({ where: underWay, select: { progress: true }, orderBy: { id: "asc" } })),
    ...(await db.verification.findMany({
      where: underWay,
      select: { progress: true, updatedAt: true },
      orderBy: { id: "asc" },
    })),
  ];
  // A verdict settles, and a pull request gets its status, a moment after the work has ended.
  const audited = [
    await db.audit.aggregate({ where, _sum: { version: true }, _count: { verdict: true } }),
    await db.audit.groupBy({
      by: ["reportedAs"],
      where: { ...where, isOpen: true },
      _count: true,
      orderBy: { reportedAs: "asc" },
    }),
  ];
  // New evidence can reach a proposal without leaving a trace in the activity.
  const lastChange = await db.proposal.aggregate({ where, _max: { updatedAt: true } });
  const diagnosing = await db.diagnosis.findMany({
    where: underWay,
    select: { progress: true },
    orderBy: { id: "asc" },
  });
  const codeScans = await db.codeScan.findMany({ where, orderBy: { repository: "asc" } });
  const progress = scan.progress ?? codeScans.find((codeScan) => codeScan.progress)?.progress ?? null;
  const inCode = {
    candidates: await db.codeFinding.count({ where: { ...where, ...PROPOSED } }),
    refused: await db.codeFinding.count({ where: { ...where, ...REFUSED } }),
  };
  return {
    hasSpecs: roles.includes("specs"),
    hasCode: roles.includes("code"),
    scan: { ...scan, progress },
    inCode,
    counts: {
      candidates:
        inCode.candidates +
        (await db.candidate.count({ where: { ...where, status: { not: "refused" }, isRejected: false } })),
      refused: inCode.refused + (await db.candidate.count({ where: { ...where, status: "refused" } })),
      proposals: await db.proposal.count({ where: { ...where, OR: [NEEDING_A_PERSON, WAITING_DISPATCH] } }),
      deliveries: await db.delivery.count({ where: { ...where, state: { in: ["open", "merged"] } } }),
    },
    version: JSON.stringify([
      scan.last?.id,
      scan.error,
      lastActivity?.id,
      lastChange._max.updatedAt,
      working,
      diagnosing,
      audited,
      codeScans,
      ctx.workspace.resultsVersion,
      ctx.workspace.ledgerBasis,
    ]),
    isBusy: progress !== null || working.length + diagnosing.length > 0,
  };
}

const keptPulses = keepUntilWritten<Pulse>();

/** Every page asks for it, and goes on asking while it is open. */
export async function getPulse(ctx: WorkspaceContext): Promise<Pulse> {
  authorize(ctx, "read");
  const { id, resultsVersion, ledgerBasis } = ctx.workspace;
  return keptPulses(ctx.db, JSON.stringify([id, resultsVersion, ledgerBasis]), () => readPulse(ctx));
}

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
