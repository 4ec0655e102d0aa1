import { keepUntilWritten } from "@/lib/adapters/database/until-written";
import { REVIEWABLE_STATES } from "@/lib/engines/review/proposal";
import { authorize, type WorkspaceContext } from "../context";
import { WAITING_DISPATCH } from "../dispatch/waiting";
import { PROPOSED, REFUSED } from "../harness/scan/list";
import { UNDER_WAY } from "../lease";
import { getScanStatus, type ScanStatus } from "../scan/request-scan";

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
