import type { Delivery } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import type { WorkspaceContext } from "../context";
import { inspectMergedPass, type MergedPass } from "../curation/merged-pass";
import { ServiceError } from "../errors";
import { WITH_ITEMS } from "../proposals/store";
import { forgeOf, requireRepository } from "../workspaces/repositories";
import { type EventPlace, findTaskEvent } from "./event-log";

export interface EmissionPreview extends MergedPass {
  pull: PullRequest;
  delivery: Delivery | null;
  /** Where the log already has this event. */
  logged: EventPlace | null;
}

export const failureOf = ({ checks }: MergedPass): string | null =>
  checks.find(({ failure }) => failure)?.failure ?? null;

/** Runs the checks and builds the event, and writes nothing. */
export async function inspectPullRequest(ctx: WorkspaceContext, url: string): Promise<EmissionPreview> {
  const repository = await requireRepository(ctx, "specs");
  const forge = forgeOf(ctx, repository);
  const number = forge.pullRequestNumberOf(url);
  if (number === null)
    throw new ServiceError(
      "invalid",
      `${url} is not the URL of a pull request in ${repository.name}, this workspace's specs repository.`,
    );
  const pull = await forge.getPullRequest(number);
  if (!pull) throw new ServiceError("not_found", `${repository.name} has no pull request #${number}.`);

  const where = { workspaceId_url: { workspaceId: ctx.workspace.id, url: pull.url } };
  const delivery = await ctx.db.delivery.findUnique({ where, include: { proposal: { include: WITH_ITEMS } } });
  const merged = await inspectMergedPass(ctx, repository, pull, delivery?.proposal ?? null);
  const { task, payload } = merged;
  const logged =
    task && payload ? await findTaskEvent(ctx, task, { event_type: "regression_suite_curated", payload }) : null;
  return { ...merged, pull, delivery, logged };
}
