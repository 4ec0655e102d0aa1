import { z } from "zod";
import { unique } from "@/lib/engines/collections";
import { denial } from "@/lib/engines/review/permissions";
import { changesBetween, mergeTexts } from "@/lib/formats/line-changes";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import type { LoadedProposal } from "../proposals/kind";
import { amendmentInput, type InPlaceAmendment, type Submission, versionField } from "./amendments";
import { basisOf, type PlanDocument, requestOf, textOf, versionOf } from "./basis";
import { asSubmitted } from "./gather";
import { bouncesOf, outcomeOf } from "./outcome";
import { requirePlan, requireSpec } from "./plan-file";
import { examineAgain, NEXT_REVISION, savePlan, withPlan } from "./revise";
import type { PlanAmendment } from "./view";

export function withText(ctx: WorkspaceContext, document: PlanDocument, text: string, summary: string): PlanDocument {
  const changes = changesBetween(textOf(document), text);
  const amendment = { revision: NEXT_REVISION, by: ctx.actor.name, summary, changes };
  return { ...document, history: [...document.history, amendment] };
}

export const amendersSince = ({ history }: PlanDocument, version: number): string =>
  unique(history.slice(version).map(({ by }) => by)).join(" and ");

const clashWith = (document: PlanDocument, version: number): ServiceError =>
  new ServiceError(
    "conflict",
    `${amendersSince(document, version)} changed the same part of the plan first, so your change was not saved. Look again.`,
  );

async function mend(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  version: number,
  amendment: InPlaceAmendment,
): Promise<string[]> {
  const { document, survey } = basisOf(proposal);
  const [seen, current] = [textOf(document, version), textOf(document)];
  const { path } = requestOf(proposal);
  const mended = await ctx.engines.run("mendPlanText", { path, seen, current, survey, amendment });
  if (mended === "clash") throw clashWith(document, version);
  if ("code" in mended) throw new ServiceError(mended.code, mended.message);
  const { text, summary } = mended;
  if (text === current) return [];
  const basis = await examineAgain(ctx, proposal, withText(ctx, document, text, summary));
  return savePlan(ctx, proposal, { basis, action: "review.amended", summary, isMendedInPlace: true, isUndoable: true });
}

async function submit(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  version: number,
  { text: given, spec }: Submission,
): Promise<string[]> {
  const [{ document, file }, { standing, isOvertaken, text: current }] = [basisOf(proposal), outcomeOf(proposal)];
  if (standing === "needs_decision" && denial(ctx.grant, "review"))
    throw new ServiceError("blocked", "This plan has bounced twice, so it waits for a person's decision.");
  // Before the merge, so that a fault's line is that of the text as it was sent.
  if (given !== undefined) requirePlan(requestOf(proposal).path, given);
  const text = given === undefined ? current : mergeTexts(textOf(document, version), given, current);
  if (text === null) throw clashWith(document, version);

  const what = text === current ? "the same text of the plan again" : "a new text of the plan";
  const summary = `Submitted ${what}${spec ? `, with the spec ${spec.name}` : ""}`;
  const submitted = {
    ...withText(ctx, document, text, summary),
    forkedFrom: file?.text ?? null,
    spec: spec ? requireSpec(spec) : document.spec,
  };
  const basis = asSubmitted(proposal, await examineAgain(ctx, proposal, submitted), bouncesOf(proposal));
  // Undo knows only the text, and one that settled a clash would go back over the repository's side of it unseen.
  const isUndoable = text !== current && !isOvertaken && !spec;
  return savePlan(ctx, proposal, { basis, action: "review.amended", summary, isMendedInPlace: false, isUndoable });
}

/**
 * Changes the plan's text and runs the gates again. What others have changed since `version` is kept. A token may submit a
 * text, as a planner does after a bounce; all else takes a reviewer. Returns the items that changed.
 */
export async function amendTaskPlan(
  ctx: WorkspaceContext,
  number: string | number,
  input: PlanAmendment & { version: number },
): Promise<string[]> {
  authorize(ctx, input?.type === "submit" ? "draft" : "review");
  const { version } = parseInput(z.object({ version: versionField }), input);
  const amendment = parseInput(amendmentInput, input);
  return withPlan(ctx, number, (proposal) => {
    if (version > versionOf(basisOf(proposal).document))
      throw new ServiceError("invalid", `The plan has no version ${version}.`);
    return amendment.type === "submit"
      ? submit(ctx, proposal, version, amendment)
      : mend(ctx, proposal, version, amendment);
  });
}
