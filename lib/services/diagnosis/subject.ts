import type { Repository } from "@/lib/adapters/database/client";
import { currentId, type KnownTest } from "@/lib/engines/health/history";
import { denial } from "@/lib/engines/review/permissions";
import { commandsBlock } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import type { WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { knownTests, requireTest } from "../results/catalogue";

/** The test under its present name, then under its former ones, the latest first. */
export async function namesOf(ctx: WorkspaceContext, id: number | string): Promise<[KnownTest, ...KnownTest[]]> {
  const [test, tests] = [await requireTest(ctx, id), await knownTests(ctx)];
  const former = tests.filter((other) => other.continuesAs !== null && currentId(tests, other.id) === test.id);
  return [test, ...former.reverse()];
}

/** The repository that holds the test, or why the test cannot be run. */
async function findRunnable(ctx: WorkspaceContext, test: KnownTest): Promise<Repository | string> {
  if (test.origin === "plan") return "A plan's test is not in a code repository, so Winnow cannot run it.";
  const repository = await ctx.db.repository.findFirst({
    where: { workspaceId: ctx.workspace.id, name: test.repository },
  });
  if (!repository) return `${test.repository} is not connected to this workspace.`;
  return commandsBlock(await commandSettingsOf(ctx, repository.name)) ?? repository;
}

/** Why this person cannot start a diagnosis of the test, or null when they can. */
export async function diagnosisBlock(ctx: WorkspaceContext, test: KnownTest): Promise<string | null> {
  const runnable = denial(ctx.grant, "review") ?? (await findRunnable(ctx, test));
  return typeof runnable === "string" ? runnable : null;
}

export async function requireRunnable(ctx: WorkspaceContext, test: KnownTest): Promise<Repository> {
  const runnable = await findRunnable(ctx, test);
  if (typeof runnable === "string") throw new ServiceError("blocked", runnable);
  return runnable;
}
