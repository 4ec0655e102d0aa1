import { type Transaction, toJson } from "@/lib/adapters/database/client";
import { resolveSettings } from "@/lib/engines/config/resolve";
import type { Overrides } from "@/lib/formats/config";
import { recordActivity } from "../activity/record";
import { layersOf } from "../config/layers";
import { type WorkspaceContext, workspaceUrl } from "../context";
import { createOperation } from "../delivery/operation";
import type { RepositoryRole } from "../workspaces/repositories";

export interface NewProposal {
  kind: string;
  target: RepositoryRole;
  /** Which code repository. */
  repository?: string;
  task?: string | null;
  title: string;
  /** For the activity. */
  summary: string;
  request: unknown;
  overrides?: Overrides;
}

export interface StartedProposal {
  number: number;
  url: string;
}

/**
 * Creates a proposal and queues its drafting. `guard` may throw to refuse it. It runs with the workspace locked, so two
 * drafts of one thing cannot both find none open.
 */
export async function startProposal(
  ctx: WorkspaceContext,
  { summary, request, overrides, ...fields }: NewProposal,
  guard?: (tx: Transaction) => Promise<void>,
): Promise<StartedProposal> {
  const workspaceId = ctx.workspace.id;
  const { number, operationId } = await ctx.db.$transaction(async (tx) => {
    const workspace = await tx.workspace.update({
      where: { id: workspaceId },
      data: { proposalsNumbered: { increment: 1 } },
    });
    await guard?.(tx);
    const proposal = await tx.proposal.create({
      data: {
        ...fields,
        workspaceId,
        number: workspace.proposalsNumbered,
        state: "draft",
        request: toJson(request),
        settings: toJson(resolveSettings({ ...layersOf(workspace), run: overrides })),
        createdBy: ctx.actor.name,
        createdAt: ctx.now(),
        updatedAt: ctx.now(),
      },
    });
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
