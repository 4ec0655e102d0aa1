import {
  type Proposal,
  type ProposalItem,
  type Revision,
  storableText,
  type Transaction,
  toJson,
} from "@/lib/adapters/database/client";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { syncRejection } from "./rejections";

/** The part of an item that a reviewer sets. */
export interface Verdict {
  decision: string;
  amendment: unknown;
  note: string;
  snoozedUntil: string | null;
}

export interface VerdictChange {
  fingerprint: string;
  before: Verdict;
  after: Verdict;
}

export function verdictOf({ decision, amendment, note, snoozedUntil }: ProposalItem): Verdict {
  return { decision, amendment, note, snoozedUntil: snoozedUntil?.toISOString() ?? null };
}

export interface NewRevision {
  action: string;
  summary: string;
  changes: VerdictChange[];
  isUndoable: boolean;
}

/** Every change to what a proposal would do passes through here, which is what voids an earlier approval. */
export async function addRevision(
  tx: Transaction,
  ctx: WorkspaceContext,
  proposal: Proposal,
  { action, summary, changes, isUndoable }: NewRevision,
): Promise<number> {
  const proposalId = proposal.id;
  const revision = proposal.revision + 1;
  for (const { fingerprint, after } of changes) {
    const data = { ...after, amendment: toJson(after.amendment), revision, changedBy: ctx.actor.name };
    await tx.proposalItem.update({ where: { proposalId_fingerprint: { proposalId, fingerprint } }, data });
    await syncRejection(tx, ctx, fingerprint, after.decision === "rejected" ? after : null);
  }
  await tx.proposal.update({ where: { id: proposalId }, data: { revision } });
  const userId = ctx.actor.type === "user" && isUndoable ? ctx.actor.id : null;
  await tx.revision.create({
    data: {
      proposalId,
      number: revision,
      userId,
      summary: storableText(summary),
      changes: toJson(changes),
      createdAt: ctx.now(),
    },
  });
  await recordActivity(tx, ctx, { action, summary, proposalNumber: proposal.number, detail: { revision, changes } });
  return revision;
}

export async function markUndone(tx: Transaction, { proposalId, number }: Revision): Promise<void> {
  const where = { proposalId, number, isUndone: false };
  const { count } = await tx.revision.updateMany({ where, data: { isUndone: true } });
  if (count === 0) throw new ServiceError("conflict", "That has already been undone.");
}
