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
  /** For the activity, where the request is too long for it. */
  detail?: unknown;
  /** The test in the results on whose page that entry shows. */
  test?: number;
  request: unknown;
  overrides?: Overrides;
  /** A later draft with the same key gives this proposal again, whatever has become of it. */
  onceKey?: string;
}

export interface StartedProposal {
  number: number;
  url: string;
}

/** Throws to refuse a draft, or returns the number of a proposal that already does the same. */
type Guard = (tx: Transaction) => Promise<number | undefined>;

/**
 * Creates a proposal and queues its drafting. `guard` runs with the workspace locked, so two drafts of one thing cannot
 * both find none open.
 */
export async function startProposal(
  ctx: WorkspaceContext,
  { summary, request, detail = request, overrides, test, onceKey: key, ...fields }: NewProposal,
  guard?: Guard,
): Promise<StartedProposal> {
  const workspaceId = ctx.workspace.id;
  const onceKey = key && `draft ${key}`;
  const { number, operationId } = await ctx.db.$transaction(async (tx) => {
    await tx.$queryRaw`SELECT 1 AS one FROM "Workspace" WHERE id = ${workspaceId} FOR NO KEY UPDATE`;
    const started = onceKey ? await tx.activity.findFirst({ where: { workspaceId, onceKey } }) : null;
    const existing = started?.proposalNumber ?? (await guard?.(tx));
    if (existing) return { number: existing, operationId: null };

    const workspace = await tx.workspace.update({
      where: { id: workspaceId },
      data: { proposalsNumbered: { increment: 1 } },
    });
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
      detail,
      test,
      onceKey,
    });
    return {
      number: proposal.number,
      operationId: await createOperation(tx, ctx, { type: "draft", proposalId: proposal.id }),
    };
  });
  if (operationId) await ctx.jobs.send("operation", operationId);
  return { number, url: `${workspaceUrl(ctx)}/proposals/${number}` };
}
