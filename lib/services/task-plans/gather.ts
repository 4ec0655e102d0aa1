import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { shortCommit } from "@/lib/formats/ids";
import { changesBetween, mergeTexts } from "@/lib/formats/line-changes";
import { readTaskPlan } from "@/lib/formats/task-plan/read";
import type { WorkspaceContext } from "../context";
import type { Gathered, LoadedProposal } from "../proposals/kind";
import { settingsFrom, targetRefIn } from "../proposals/target";
import type { FetchedSources } from "../scan/fetch-sources";
import { basisOf, type PlanBasis, type PlanDocument, requestOf, textOf } from "./basis";
import { itemsFor } from "./items";
import { isBouncing, outcomeOf } from "./outcome";
import { readPlanFile } from "./plan-file";

/** Takes in what others have committed to the plan's file, where that can be merged with the amendments. */
async function followFile(head: CommitRef, path: string, document: PlanDocument): Promise<PlanDocument> {
  const { file } = await readPlanFile(head, path);
  if (!file || file.text === document.forkedFrom) return document;
  const text = textOf(document);
  const merged = mergeTexts(document.forkedFrom ?? "", text, file.text);
  if (merged === null || !readTaskPlan(merged).ok) return document;
  const summary = `Took in the changes to ${path} up to ${shortCommit(head.commit)}`;
  const amendment = { revision: null, by: "Winnow", summary, changes: changesBetween(text, merged) };
  return { ...document, forkedFrom: file.text, history: [...document.history, amendment] };
}

/** A plan that is submitted with misses of its own has bounced once more. */
export function asSubmitted(proposal: LoadedProposal, basis: PlanBasis, earlierBounces: number): PlanBasis {
  const bounces = earlierBounces + (isBouncing(outcomeOf(proposal, basis)) ? 1 : 0);
  return { ...basis, document: { ...basis.document, bounces } };
}

export async function gather(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  sources: FetchedSources,
): Promise<Gathered> {
  const [head, { path, document: submitted }] = [targetRefIn(sources, proposal), requestOf(proposal)];
  const isDraft = proposal.basis === null;
  const document = await followFile(head, path, isDraft ? submitted : basisOf(proposal).document);
  const basis = await ctx.engines.run("examineTaskPlan", { head, path, document });
  return {
    items: itemsFor(proposal, outcomeOf(proposal, basis).written, false),
    basis: isDraft ? asSubmitted(proposal, basis, 0) : basis,
    settings: settingsFrom(ctx, proposal, sources),
  };
}
