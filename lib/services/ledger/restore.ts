import { featureOfPlanPath } from "@/lib/formats/paths";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import type { StartedProposal } from "../proposals/start";
import { draftRestore } from "../restore/draft-restore";
import { getLedgerEntry } from "./read";

/** Drafts a proposal that puts a retired or merged test back. */
export async function restoreEntry(ctx: WorkspaceContext, id: string): Promise<StartedProposal> {
  authorize(ctx, "draft");
  const { canBeRestored, repository, file, suite, title, evidence } = await getLedgerEntry(ctx, id);
  if (!canBeRestored)
    throw new ServiceError(
      "conflict",
      "Only a test that is still missing from a connected repository can be restored.",
    );
  const feature = featureOfPlanPath(file);
  const test = feature ? { feature, testId: title } : { file, suite, title };
  return draftRestore(ctx, { repository, test, commit: evidence.commit });
}
