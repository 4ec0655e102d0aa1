import type { KnownTest, RunRecord } from "@/lib/engines/health/history";
import { plural } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import type { StartedProposal } from "../proposals/start";
import { draftRemoval } from "../removal/draft-removal";
import { requireTest } from "../results/catalogue";
import { isVariantOf } from "../results/view-test";
import { explainer, type Filters, readableCoFailures } from "./find";
import { shortNameOf } from "./heat-map";

/** Drafts the removal of the rest of `keep`'s cluster, if the runs still say that it is likely redundant. */
export async function consolidateCluster(
  ctx: WorkspaceContext,
  keep: string | number,
  filters: Filters,
): Promise<StartedProposal> {
  authorize(ctx, "draft");
  const [kept, found] = [await requireTest(ctx, keep), await readableCoFailures(ctx, filters)];
  const cluster = found.clusterOf.get(kept.id);
  const explained = cluster && (await explainer(ctx, found))(cluster);
  if (!cluster || explained?.explanation !== "redundant")
    throw new ServiceError(
      "conflict",
      "The runs no longer say that these tests are likely redundant. Reload the page.",
    );
  if (kept.origin === "plan")
    throw new ServiceError(
      "invalid",
      "A plan's tests are consolidated in a curation pass, which keeps their commands.",
    );

  const { tests, runs } = found.history;
  // Variants are one test in the code, and go or stay together.
  const others = cluster.tests.filter((id) => id !== kept.id && !isVariantOf(kept, tests[id] as KnownTest));
  if (others.length === 0)
    throw new ServiceError("invalid", "These are variants of one test, so none can be removed without the others.");
  return draftRemoval(ctx, {
    tests: others,
    keep: kept.id,
    reason: `Likely redundant with “${shortNameOf(kept)}”: they failed together in ${plural(explained.together.length, "run")}, and never apart.`,
    chosenFrom: { from: (runs[0] as RunRecord).startedAt, to: (runs.at(-1) as RunRecord).startedAt },
  });
}
