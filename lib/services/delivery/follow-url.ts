import { authorize, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { lineField } from "../fields";
import { failureOf, previewPullRequest } from "./emission-preview";
import { noteMerge } from "./follow";

/** Lists a merged pull request among the deliveries, so that its event can be previewed. Returns the delivery's id. */
export async function followMergedPullRequest(ctx: WorkspaceContext, url: unknown): Promise<string> {
  authorize(ctx, "emit");
  const preview = await previewPullRequest(ctx, parseInput(lineField("A pull request's URL", 1000), url));
  if (!preview.event)
    throw new ServiceError(
      "blocked",
      `Pull request #${preview.pull.number} has no event to fire. ${failureOf(preview)}`,
    );
  return (await noteMerge(ctx, preview.repository, preview.pull)).id;
}
