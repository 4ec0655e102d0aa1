import type { WorkspaceContext } from "../context";
import { listWaitingDispatches } from "../dispatch/waiting";
import { findingsForDigest } from "../harness/scan/digest";
import { newSuspects, pressingQuarantines } from "../quarantine/digest";
import { NEEDING_A_PERSON } from "../workspaces/pulse";

export interface SectionEntry {
  title: string;
  /** Under the workspace's URL. */
  path: string;
  note?: string | null;
  /** Makes it news: it is left out if the last digest knew of this key. */
  key?: string;
}

export interface Period {
  since: Date;
  until: Date;
}

interface SectionSource {
  id: string;
  title: string;
  /** The page that lists them all. */
  path: string;
  list(ctx: WorkspaceContext, period: Period): Promise<SectionEntry[]>;
}

async function waitingProposals(ctx: WorkspaceContext): Promise<SectionEntry[]> {
  const proposals = await ctx.db.proposal.findMany({
    where: { workspaceId: ctx.workspace.id, ...NEEDING_A_PERSON },
    select: { number: true, title: true, stateReason: true },
    orderBy: { number: "asc" },
  });
  const entryOf = (number: number, title: string, page: string, note: string | null): SectionEntry => ({
    title: `#${number} ${title}`,
    path: `/proposals/${number}${page}`,
    note,
  });
  return [
    ...proposals.map(({ number, title, stateReason }) => entryOf(number, title, "", stateReason)),
    ...(await listWaitingDispatches(ctx)).map(({ number, title, question }) =>
      entryOf(number, title, "/dispatch", question),
    ),
  ];
}

async function pullRequests({ db, workspace }: WorkspaceContext, state: string): Promise<SectionEntry[]> {
  const where = { workspaceId: workspace.id, state };
  return (await db.delivery.findMany({ where, orderBy: { number: "asc" } })).map(
    ({ id, number, title, objection }) => ({
      title: `#${number} ${title}`,
      path: `/deliveries/${id}`,
      note: objection,
    }),
  );
}

async function removedTests({ db, workspace }: WorkspaceContext, { since, until }: Period): Promise<SectionEntry[]> {
  const removed = await db.mergedTest.findMany({
    where: { workspaceId: workspace.id, how: { not: "restored" }, recordedAt: { gt: since, lte: until } },
    orderBy: { id: "asc" },
  });
  return removed.map(({ origin, file, suite, title, deliveryId }) => ({
    title,
    path: `/deliveries/${deliveryId}`,
    note: origin === "plan" ? suite[0] : file,
  }));
}

async function findings({ db, workspace }: WorkspaceContext, areRefused: boolean): Promise<SectionEntry[]> {
  const scope = areRefused ? { status: "refused" } : { status: { not: "refused" }, isRejected: false };
  const candidates = await db.candidate.findMany({
    where: { workspaceId: workspace.id, ...scope },
    select: { key: true, testId: true, reason: true },
    orderBy: { position: "asc" },
  });
  return candidates.map(({ key, testId, reason }) => ({
    key,
    title: testId,
    path: `/candidates/${encodeURIComponent(key)}`,
    note: reason,
  }));
}

/** The digest, in order. A feature joins it by adding an entry. */
export const DIGEST_SECTIONS: SectionSource[] = [
  { id: "decisions", title: "Waiting for a decision", path: "/proposals", list: waitingProposals },
  { id: "open", title: "Open pull requests", path: "/deliveries?state=open", list: (ctx) => pullRequests(ctx, "open") },
  {
    id: "merged",
    title: "Merged, without their event",
    path: "/deliveries?state=merged",
    list: (ctx) => pullRequests(ctx, "merged"),
  },
  { id: "quarantines", title: "Quarantines that need a person", path: "/flaky/quarantine", list: pressingQuarantines },
  { id: "suspects", title: "New flaky suspects", path: "/flaky?state=new", list: newSuspects },
  { id: "removed", title: "Tests removed", path: "/ledger", list: removedTests },
  { id: "candidates", title: "New candidates", path: "/candidates", list: (ctx) => findings(ctx, false) },
  { id: "refusals", title: "New refusals", path: "/refused", list: (ctx) => findings(ctx, true) },
  {
    id: "code_candidates",
    title: "New candidates in test code",
    path: "/candidates?in=code",
    list: (ctx) => findingsForDigest(ctx, false),
  },
  {
    id: "code_refusals",
    title: "New refusals in test code",
    path: "/refused?in=code",
    list: (ctx) => findingsForDigest(ctx, true),
  },
];
