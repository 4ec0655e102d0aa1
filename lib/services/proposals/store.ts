import {
  insertRows,
  type Proposal,
  type ProposalItem,
  storableText,
  type Transaction,
} from "@/lib/adapters/database/client";
import {
  canMove,
  type Decision,
  type ItemState,
  itemState,
  type ProposalState,
  REVIEWABLE_STATES,
} from "@/lib/engines/review/proposal";
import type { WorkspaceContext } from "../context";
import { found, ServiceError } from "../errors";
import { asNumber } from "../fields";
import type { Assessment, GatheredItem, LoadedProposal } from "./kind";

/** In the order in which they are checked, which decides the one that is refused when two clash. */
export const WITH_ITEMS = { items: { orderBy: { position: "asc" } } } as const;

/** Held while a proposal is being gathered or delivered. Reviewers' own changes need only its row. */
export const proposalLock = (id: string): string => `proposal ${id}`;

export const stateOf = (proposal: { state: string }): ProposalState => proposal.state as ProposalState;

export function stateOfItem(item: ProposalItem, assessment: Assessment): ItemState {
  return itemState(
    { decision: item.decision as Decision, isOptional: item.isOptional },
    assessment.items.get(item.fingerprint),
  );
}

export async function loadProposal(
  tx: Transaction,
  ctx: WorkspaceContext,
  number: string | number,
): Promise<LoadedProposal> {
  const where = { workspaceId_number: { workspaceId: ctx.workspace.id, number: asNumber(number) } };
  return found(await tx.proposal.findUnique({ where, include: WITH_ITEMS }), "That proposal");
}

/** Runs a change with the proposal's row locked, so that changes to one proposal happen one after another. */
export function changeProposal<T>(
  ctx: WorkspaceContext,
  number: string | number,
  change: (tx: Transaction, proposal: LoadedProposal) => Promise<T>,
): Promise<T> {
  return ctx.db.$transaction(async (tx) => {
    await tx.proposal.updateMany({
      where: { workspaceId: ctx.workspace.id, number: asNumber(number) },
      data: { updatedAt: ctx.now() },
    });
    return change(tx, await loadProposal(tx, ctx, number));
  });
}

export function requireInReview(proposal: Proposal): void {
  if (!REVIEWABLE_STATES.includes(stateOf(proposal)))
    throw new ServiceError("conflict", "This proposal is no longer in review.");
}

export async function moveProposal(
  tx: Transaction,
  proposal: Proposal,
  state: ProposalState,
  reason: string | null = null,
): Promise<void> {
  if (proposal.state !== state && !canMove(stateOf(proposal), state)) {
    throw new Error(`Proposal #${proposal.number} cannot go from ${proposal.state} to ${state}.`);
  }
  await tx.proposal.update({
    where: { id: proposal.id },
    data: { state, stateReason: reason && storableText(reason) },
  });
}

/** Items are matched by fingerprint: those that are still there keep their decisions. */
export async function saveItems(tx: Transaction, proposal: LoadedProposal, items: GatheredItem[]): Promise<void> {
  const proposalId = proposal.id;
  const rows = items.map(({ amendment, ...item }, position) => {
    const known = proposal.items.find(({ fingerprint }) => fingerprint === item.fingerprint);
    const fresh = {
      amendment,
      decision: "undecided",
      note: "",
      needsNewLook: proposal.basis !== null,
      revision: proposal.revision,
    };
    return { ...(known ?? fresh), ...item, proposalId, position };
  });
  await tx.proposalItem.deleteMany({ where: { proposalId } });
  await insertRows(tx, "ProposalItem", rows);
}
