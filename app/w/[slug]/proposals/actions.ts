"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { ReviewCommand, ReviewSnapshot } from "@/components/review/use-review";
import type { ActionResult } from "@/components/ui/use-action";
import type { WorkspaceContext } from "@/lib/services/context";
import { draftPass } from "@/lib/services/curation/draft-pass";
import { isServiceError } from "@/lib/services/errors";
import { chooseSmallestSet } from "@/lib/services/harness/choose-smallest-set";
import { answerDraft } from "@/lib/services/harness/draft";
import { runStrykerOnPlan } from "@/lib/services/harness/request-proof";
import { cancelMutationRun } from "@/lib/services/proof/request";
import { approve } from "@/lib/services/proposals/approve";
import { chooseStacking } from "@/lib/services/proposals/choose-stacking";
import { decide, undo } from "@/lib/services/proposals/decide";
import { decline } from "@/lib/services/proposals/decline";
import { shrinkProposal } from "@/lib/services/proposals/shrink";
import { getReview } from "@/lib/services/proposals/view";
import { draftRemoval } from "@/lib/services/removal/draft-removal";
import { draftTaskPlan } from "@/lib/services/task-plans/draft";
import { readUpload } from "@/lib/services/task-plans/plan-file";
import { steerTaskPlan } from "@/lib/services/task-plans/steer";
import type { UploadedFile } from "@/lib/services/task-plans/view";

export async function draftPassAction(slug: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const [budget, candidates] = [textOf(form, "budget").trim(), textOf(form, "candidates")];
    const { number } = await draftPass(ctx, {
      task: textOf(form, "typedTask").trim() || textOf(form, "task"),
      settings: budget ? { scan_budget_plans: budget } : {},
      candidates: candidates ? candidates.split(",") : undefined,
    });
    return { goTo: `/w/${slug}/proposals/${number}` };
  });
}

export async function draftRemovalAction(slug: string, test: number, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const { number } = await draftRemoval(ctx, { tests: [test], reason: textOf(form, "reason") });
    return { goTo: `/w/${slug}/proposals/${number}` };
  });
}

/** A file field that was left empty still sends a file, with no name. */
async function uploadOf(form: FormData, field: string): Promise<UploadedFile | undefined> {
  const file = form.get(field);
  if (!(file instanceof File) || (file.size === 0 && ["", "undefined", "blob"].includes(file.name))) return undefined;
  return readUpload(file.name, new Uint8Array(await file.arrayBuffer()));
}

export async function draftTaskPlanAction(slug: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const { number } = await draftTaskPlan(ctx, {
      repository: textOf(form, "repository") || undefined,
      path: textOf(form, "path"),
      plan: await uploadOf(form, "plan"),
      spec: await uploadOf(form, "spec"),
    });
    return { goTo: `/w/${slug}/proposals/${number}` };
  });
}

/** Returns the items that it concerned, where the screen cannot know them. */
async function carryOut(ctx: WorkspaceContext, number: number, command: ReviewCommand): Promise<string[] | undefined> {
  if (command.type === "undo") return undo(ctx, number);
  if (command.type === "task_plan") return steerTaskPlan(ctx, number, command.command);
  if (command.type === "decide") await decide(ctx, number, command.input);
  else if (command.type === "approve") await approve(ctx, number, command);
  else if (command.type === "decline") await decline(ctx, number, command);
  else if (command.type === "shrink") await shrinkProposal(ctx, number);
  else if (command.type === "stack") await chooseStacking(ctx, number, command);
  else if (command.type === "answer") await answerDraft(ctx, number, command.answer);
  else if (command.type === "run_stryker") await runStrykerOnPlan(ctx, number);
  else if (command.type === "cancel_stryker") await cancelMutationRun(ctx, command.run);
  else if (command.type === "smallest_set") await chooseSmallestSet(ctx, number, command.revision);
  return undefined;
}

/** Even a refused command comes back with the proposal as it stands, since someone else's change is the usual cause. */
export async function reviewAction(
  slug: string,
  number: number,
  command: ReviewCommand,
): Promise<ActionResult<ReviewSnapshot>> {
  return attemptIn(slug, async (ctx) => {
    const outcome = await carryOut(ctx, number, command).then(
      (touched) => ({ touched }),
      (error: unknown) => (isServiceError(error) ? { refusal: error.message } : Promise.reject(error)),
    );
    return { value: { ...outcome, at: Date.now(), view: await getReview(ctx, number) } };
  });
}
