import { fromJson } from "@/lib/adapters/database/client";
import { isTooLarge, longestFit } from "@/lib/engines/review/stack";
import type { Settings } from "@/lib/formats/config";
import { plural } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { kindOf } from "./kinds";
import { sizeOf } from "./layers";
import { addRevision } from "./revisions";
import { changeProposal, requireInReview, stateOfItem } from "./store";

/** Keeps as many accepted items as fit under the size limits. The others are not rejected: they wait for the next proposal. */
export async function shrinkProposal(ctx: WorkspaceContext, number: string | number): Promise<void> {
  authorize(ctx, "review");
  await changeProposal(ctx, number, async (tx, proposal) => {
    requireInReview(proposal);
    const kind = kindOf(proposal);
    const assessment = kind.assess(proposal);
    const accepted = proposal.items.filter((item) => stateOfItem(item, assessment) === "accepted");
    const fits = (count: number): boolean => {
      const items = proposal.items.filter((item) => !accepted.includes(item, count));
      return !isTooLarge(sizeOf(kind.assess({ ...proposal, items })), fromJson<Settings>(proposal.settings));
    };
    const most = longestFit(accepted.length, fits);
    if (most === accepted.length) return;
    if (most === 0)
      throw new ServiceError(
        "blocked",
        "The first accepted item reaches the limit by itself, and an item is never split.",
      );
    const deferred = accepted.slice(most).map(({ fingerprint }) => fingerprint);
    await tx.proposalItem.deleteMany({ where: { proposalId: proposal.id, fingerprint: { in: deferred } } });
    const summary = `Left ${plural(deferred.length, "item")} for a later proposal`;
    await addRevision(tx, ctx, proposal, { action: "review.shrunk", summary, changes: [], isUndoable: false });
  });
}
