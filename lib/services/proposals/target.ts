import type { Proposal, Repository } from "@/lib/adapters/database/client";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { resolveSettings } from "@/lib/engines/config/resolve";
import type { Overrides, Settings } from "@/lib/formats/config";
import { layersOf } from "../config/layers";
import type { WorkspaceContext } from "../context";
import { NeedsInput } from "../delivery/operation";
import { ServiceError } from "../errors";
import type { Fetched, FetchedSources } from "../scan/fetch-sources";
import { type RepositoryRole, repositoriesOf, requireRepository } from "../workspaces/repositories";

const isTarget = ({ role, name }: Repository, { target, repository }: Proposal): boolean =>
  role === target && (repository ?? name) === name;

export const lostTarget = ({ target, repository }: Proposal): string =>
  `${repository ?? `The ${target} repository`} is no longer part of this workspace. An admin can add it in Settings.`;

export function targetIn({ fetched }: FetchedSources, proposal: Proposal): Fetched | undefined {
  return fetched.find(({ repository }) => isTarget(repository, proposal));
}

export function targetRefIn(sources: FetchedSources, proposal: Proposal): CommitRef {
  const target = targetIn(sources, proposal);
  if (!target?.ref) throw new NeedsInput(target?.error ?? lostTarget(proposal), { isQuiet: true });
  return target.ref;
}

/** The settings as those commits and the workspace give them. A file in the proposal's own repository hides another's. */
export function settingsFrom(
  ctx: WorkspaceContext,
  proposal: Proposal,
  sources: FetchedSources,
  run?: Overrides,
): Settings {
  const own = sources.layersAt.get(targetIn(sources, proposal)?.ref?.commit ?? "");
  return resolveSettings({ ...sources.config.layers, ...own, workspace: layersOf(ctx.workspace).workspace, run });
}

export async function findTarget(ctx: WorkspaceContext, proposal: Proposal): Promise<Repository | undefined> {
  return (await repositoriesOf(ctx)).find((repository) => isTarget(repository, proposal));
}

export async function requireTarget(ctx: WorkspaceContext, proposal: Proposal): Promise<Repository> {
  const target = await findTarget(ctx, proposal);
  if (!target) throw new ServiceError("blocked", lostTarget(proposal));
  return target;
}

/** Where a change to a test goes: a plan's to the specs repository, and any other to the repository of that name. */
export async function targetOfTest(
  ctx: WorkspaceContext,
  { origin, repository: name }: { origin: string; repository: string },
): Promise<{ target: RepositoryRole; repository: string }> {
  const where = { workspaceId: ctx.workspace.id, name, role: "code" };
  const { role, name: repository } =
    origin === "plan"
      ? await requireRepository(ctx, "specs")
      : ((await ctx.db.repository.findFirst({ where })) ?? (await repositoryNamed(ctx, name)));
  return { target: role as RepositoryRole, repository };
}

/** Of a repository with several roles, the specs role is given, since that is where curation passes are looked for. */
export async function repositoryNamed(ctx: WorkspaceContext, name: string): Promise<Repository> {
  const where = { workspaceId: ctx.workspace.id, name };
  const repository = await ctx.db.repository.findFirst({ where, orderBy: { role: "desc" } });
  if (!repository) throw new ServiceError("blocked", `${name} is no longer part of this workspace.`);
  return repository;
}
