import { fromJson } from "@/lib/adapters/database/client";
import { isTooLarge } from "@/lib/engines/review/approval";
import type { Settings } from "@/lib/formats/config";
import { plural } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { sizeOf } from "./approve";
import { kindOf } from "./kinds";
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
    if (fits(accepted.length)) return;

    let [most, tooMany] = [0, accepted.length];
    while (tooMany - most > 1) {
      const middle = Math.floor((most + tooMany) / 2);
      if (fits(middle)) most = middle;
      else tooMany = middle;
    }
    if (most === 0)
      throw new ServiceError(
        "blocked",
        "The first accepted item reaches the limit by itself, and an item is never split.",
      );
    const deferred = accepted.slice(most).map(({ fingerprint }) => fingerprint);
    await tx.proposalItem.deleteMany({ where: { proposalId: proposal.id, fingerprint: { in: deferred } } });
    const summary = `Left ${plural(deferred.length, "item")} for a later pass`;
    await addRevision(tx, ctx, proposal, { action: "review.shrunk", summary, changes: [], isUndoable: false });
  });
}
