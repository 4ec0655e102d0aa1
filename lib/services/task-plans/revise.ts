import { type Transaction, toJson } from "@/lib/adapters/database/client";
import type { WorkspaceContext } from "../context";
import type { LoadedProposal } from "../proposals/kind";
import { addRevision, type NewRevision } from "../proposals/revisions";
import { changeProposal, loadProposal, proposalLock, requireInReview, saveItems } from "../proposals/store";
import { requireTarget } from "../proposals/target";
import { mirrorOf } from "../workspaces/repositories";
import { basisOf, type PlanBasis, type PlanDocument, type PlanEvidence, requestOf, textOf } from "./basis";
import { recordGates } from "./gate-record";
import { hasChanged, itemsFor } from "./items";
import { outcomeOf } from "./outcome";
import { loadTaskPlan } from "./overview";
import { requirePlan } from "./plan-file";

/** Runs a change to the plan's document, which needs git and so cannot wait inside a transaction for its turn. */
export async function withPlan<T>(
  ctx: WorkspaceContext,
  number: string | number,
  change: (proposal: LoadedProposal) => Promise<T>,
): Promise<T> {
  const known = await loadTaskPlan(ctx, number);
  // A delivery holds the lock for long.
  requireInReview(known);
  return ctx.locks.withLock(proposalLock(known.id), async () => {
    const proposal = await loadTaskPlan(ctx, number);
    requireInReview(proposal);
    return change(proposal);
  });
}

/** At the commit that the proposal is pinned to, so that an amendment never moves its base. */
export async function examineAgain(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  document: PlanDocument,
): Promise<PlanBasis> {
  const { path } = requestOf(proposal);
  // Here, since a refusal that is thrown on the engine thread arrives as a plain error.
  requirePlan(path, textOf(document));
  const { gitDir } = mirrorOf(ctx, await requireTarget(ctx, proposal));
  return ctx.engines.run("examineTaskPlan", { head: { gitDir, commit: basisOf(proposal).head }, path, document });
}

export interface PlanRevision extends Omit<NewRevision, "changes"> {
  /** Its newest entries get their revision here, since items can be decided until the row is locked. */
  basis: PlanBasis;
  isMendedInPlace: boolean;
  alsoDo?(tx: Transaction): Promise<unknown>;
}

/** Stands for the revision that is about to be made. */
export const NEXT_REVISION = -1;

function stamped(basis: PlanBasis, revision: number): PlanBasis {
  const stamp = <Entry extends { revision: number | null }>(entry: Entry): Entry =>
    entry.revision === NEXT_REVISION ? { ...entry, revision } : entry;
  const { history, rulings } = basis.document;
  return { ...basis, document: { ...basis.document, history: history.map(stamp), rulings: rulings.map(stamp) } };
}

/** Saves a new document as a revision, with its gates' outcomes. Returns the items that it changed. */
export function savePlan(
  ctx: WorkspaceContext,
  known: LoadedProposal,
  { basis, isMendedInPlace, alsoDo, ...record }: PlanRevision,
): Promise<string[]> {
  const { written } = outcomeOf(known, basis);
  return changeProposal(ctx, known.number, async (tx, proposal) => {
    requireInReview(proposal);
    const items = itemsFor(proposal, written, isMendedInPlace);
    const earlier = new Map(proposal.items.map((item) => [item.fingerprint, item]));
    const changed = items.flatMap(({ fingerprint, evidence }) => {
      const item = earlier.get(fingerprint);
      return !item || hasChanged(item, evidence as PlanEvidence) ? fingerprint : [];
    });
    await saveItems(tx, proposal, items);
    const revision = await addRevision(tx, ctx, proposal, { ...record, changes: [] });
    await tx.proposal.update({ where: { id: proposal.id }, data: { basis: toJson(stamped(basis, revision)) } });
    // So that nobody accepts a task as it was before.
    await tx.proposalItem.updateMany({
      where: { proposalId: proposal.id, fingerprint: { in: changed } },
      data: { revision, changedBy: ctx.actor.name },
    });
    await alsoDo?.(tx);
    await recordGates(tx, ctx, await loadProposal(tx, ctx, proposal.number));
    return changed;
  });
}
