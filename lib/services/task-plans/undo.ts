import type { Revision } from "@/lib/adapters/database/client";
import { mergeTexts } from "@/lib/formats/line-changes";
import type { WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import type { LoadedProposal } from "../proposals/kind";
import { markUndone } from "../proposals/revisions";
import { amendersSince, withText } from "./amend";
import { basisOf, type PlanDocument, textOf } from "./basis";
import { examineAgain, savePlan, withPlan } from "./revise";

function without(ctx: WorkspaceContext, document: PlanDocument, revision: number, summary: string): PlanDocument {
  const index = document.history.findIndex((amendment) => amendment.revision === revision);
  if (index === -1) return { ...document, rulings: document.rulings.filter((ruling) => ruling.revision !== revision) };
  const text = mergeTexts(textOf(document, index + 1), textOf(document, index), textOf(document));
  if (text !== null) return withText(ctx, document, text, summary);
  const others = amendersSince(document, index + 1);
  throw new ServiceError("conflict", `${others} changed that part of the plan since, so it cannot be undone.`);
}

/** Takes back an amendment or a ruling, and keeps those made since. */
export function undoRevision(ctx: WorkspaceContext, { number }: LoadedProposal, last: Revision): Promise<string[]> {
  return withPlan(ctx, number, async (proposal) => {
    const summary = `Undid "${last.summary}"`;
    return savePlan(ctx, proposal, {
      basis: await examineAgain(ctx, proposal, without(ctx, basisOf(proposal).document, last.number, summary)),
      ...{ action: "review.undone", summary, isMendedInPlace: true, isUndoable: false },
      alsoDo: (tx) => markUndone(tx, last),
    });
  });
}
