import type { CuratedPayload } from "@/lib/formats/events";
import { plural } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import { newSuspects, pressingQuarantines } from "../quarantine/digest";
import { NEEDING_A_PERSON } from "../workspaces/overview";
import { eventOf } from "./compose";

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

async function waitingProposals({ db, workspace }: WorkspaceContext): Promise<SectionEntry[]> {
  const proposals = await db.proposal.findMany({
    where: { workspaceId: workspace.id, state: { in: NEEDING_A_PERSON } },
    select: { number: true, title: true, stateReason: true },
    orderBy: { number: "asc" },
  });
  return proposals.map(({ number, title, stateReason }) => ({
    title: `#${number} ${title}`,
    path: `/proposals/${number}`,
    note: stateReason,
  }));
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

/** An event names survivors too, so a test counts as removed only if no plan of those features still has it. */
async function removedTests({ db, workspace }: WorkspaceContext, { since, until }: Period): Promise<SectionEntry[]> {
  const workspaceId = workspace.id;
  const entries = await db.activity.findMany({
    where: { workspaceId, action: "event.regression_suite_curated", at: { gt: since, lte: until } },
    orderBy: { id: "asc" },
  });
  const removed: SectionEntry[] = [];
  for (const entry of entries) {
    const { payload } = eventOf(entry) as { payload: CuratedPayload };
    if (payload.scope === "rename") continue;
    const { affected_test_ids: ids, affected_feature_correlation_ids: features } = payload;
    const kept = await db.planTest.findMany({
      where: { workspaceId, featureId: { in: features }, testId: { in: ids } },
      select: { testId: true },
    });
    const note = features.length === 1 ? features[0] : `One of ${plural(features.length, "feature")}`;
    const gone = ids.filter((id) => !kept.some(({ testId }) => testId === id));
    removed.push(...gone.map((title) => ({ title, path: `/activity/${entry.id}`, note })));
  }
  return removed;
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
  { id: "removed", title: "Tests removed", path: "/activity?area=event", list: removedTests },
  { id: "candidates", title: "New candidates", path: "/candidates", list: (ctx) => findings(ctx, false) },
  { id: "refusals", title: "New refusals", path: "/refused", list: (ctx) => findings(ctx, true) },
];
