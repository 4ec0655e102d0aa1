import { z } from "zod";
import { toJson } from "@/lib/adapters/database/client";
import { resolveSettings } from "@/lib/engines/config/resolve";
import { FINISHED_STATES } from "@/lib/engines/review/proposal";
import { isTaskId } from "@/lib/formats/ids";
import { recordActivity } from "../activity/record";
import { checkRunOverrides, layersOf } from "../config/layers";
import { authorize, type WorkspaceContext, workspaceUrl } from "../context";
import { createOperation } from "../delivery/operation";
import { parseInput, ServiceError } from "../errors";
import { requireRepository } from "../workspaces/repositories";
import type { PassRequest } from "./basis";

export const draftPassInput = z.object({
  task: z
    .string()
    .trim()
    .toUpperCase()
    .refine((task) => task === "" || isTaskId(task), "A task ID looks like FEAT-2026-0070/T05.")
    .optional(),
  settings: z.record(z.string(), z.unknown()).default({}),
  candidates: z
    .array(z.string().regex(/^\w{1,64}$/))
    .min(1)
    .max(5000)
    .optional(),
});

/** Creates the pass and queues its drafting. */
export async function draftPass(ctx: WorkspaceContext, input: unknown): Promise<{ number: number; url: string }> {
  authorize(ctx, "draft");
  const { settings, candidates, ...given } = parseInput(draftPassInput, input);
  const task = given.task || null;
  const request: PassRequest = { overrides: checkRunOverrides(settings), only: candidates ?? null };
  await requireRepository(ctx, "specs");
  const workspaceId = ctx.workspace.id;

  const { number, operationId } = await ctx.db.$transaction(async (tx) => {
    // Taking the next number locks the workspace, so two drafts for one task cannot both find none open.
    const workspace = await tx.workspace.update({
      where: { id: workspaceId },
      data: { proposalsNumbered: { increment: 1 } },
    });
    // A merged pass has no more use for its task's branch, and may never get its event if a check fails.
    const state = { notIn: [...FINISHED_STATES, "merged"] };
    const open = task && (await tx.proposal.findFirst({ where: { workspaceId, task, state } }));
    if (open) throw new ServiceError("conflict", `${task} already has an open pass, proposal #${open.number}.`);
    const proposal = await tx.proposal.create({
      data: {
        workspaceId,
        number: workspace.proposalsNumbered,
        kind: "curation",
        title: task ? `Curation pass for ${task}` : "Curation pass",
        state: "draft",
        task,
        request: toJson(request),
        settings: toJson(resolveSettings({ ...layersOf(workspace), run: request.overrides })),
        createdBy: ctx.actor.name,
        createdAt: ctx.now(),
        updatedAt: ctx.now(),
      },
    });
    const summary = `Started a curation pass${task ? ` for ${task}` : ""}`;
    await recordActivity(tx, ctx, {
      action: "review.started",
      summary,
      proposalNumber: proposal.number,
      detail: request,
    });
    return {
      number: proposal.number,
      operationId: await createOperation(tx, ctx, { type: "draft", proposalId: proposal.id }),
    };
  });
  await ctx.jobs.send("operation", operationId);
  return { number, url: `${workspaceUrl(ctx)}/proposals/${number}` };
}
