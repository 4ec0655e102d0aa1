import { groupBy } from "@/lib/engines/collections";
import { currentId } from "@/lib/engines/health/history";
import { denial } from "@/lib/engines/review/permissions";
import type { QuarantineList } from "@/lib/formats/quarantine-list";
import { authorize, type WorkspaceContext, workspaceUrl } from "../context";
import { defaultRepository, resultRepositories } from "../intake/details";
import { knownTests } from "../results/catalogue";
import { openQuarantines } from "./store";

/** A token that can only upload may read this, so that one token serves a CI job. */
export async function getQuarantineList(ctx: WorkspaceContext): Promise<QuarantineList> {
  authorize(ctx, denial(ctx.grant, "upload") ? "read" : "upload");
  const [open, known, repositories] = [
    await openQuarantines(ctx),
    await knownTests(ctx),
    await resultRepositories(ctx),
  ];
  // A branch that is behind still reports these.
  const formerNames = groupBy(
    known.filter(({ continuesAs }) => continuesAs !== null),
    ({ id }) => currentId(known, id),
  );
  return {
    workspace: ctx.workspace.slug,
    repositories: repositories.map(({ name }) => name),
    default_repository: defaultRepository(repositories)?.name ?? null,
    tests: open.map(({ test, quarantine: { reason, ownerName, fixBy } }) => ({
      repository: test.repository,
      names: [test, ...(formerNames.get(test.id) ?? [])],
      url: `${workspaceUrl(ctx)}/tests/results/${test.id}`,
      reason,
      owner: ownerName,
      fix_by: fixBy,
    })),
  };
}
