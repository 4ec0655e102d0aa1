import { join } from "node:path";
import type { Repository } from "@/lib/adapters/database/client";
import type { Forge } from "@/lib/adapters/forge/forge";
import { localForge } from "@/lib/adapters/forge/local";
import type { LocalForgeOptions } from "@/lib/adapters/forge/local/pull-requests";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { type Mirror, openMirror } from "@/lib/adapters/git/mirror";
import type { Remote } from "@/lib/adapters/git/remote";
import { fingerprint } from "@/lib/engines/fingerprint";
import { messageOf } from "@/lib/formats/problem";
import { type Runtime, type WorkspaceContext, workspaceUrl } from "../context";
import { ServiceError } from "../errors";

export const REPOSITORY_ROLES = ["specs", "orchestration", "code"] as const;
export type RepositoryRole = (typeof REPOSITORY_ROLES)[number];

export const mirrorsFolder = (runtime: Runtime, workspaceId: string): string =>
  join(runtime.dataDir, "mirrors", workspaceId);

export function remoteOf(_runtime: Runtime, repository: Repository): Remote {
  return { location: repository.location };
}

/** A repository that has two roles has one mirror. */
export function mirrorOf(runtime: Runtime, repository: Repository): Mirror {
  const gitDir = join(mirrorsFolder(runtime, repository.workspaceId), `${fingerprint(repository.location)}.git`);
  return openMirror(gitDir, remoteOf(runtime, repository), runtime.locks);
}

export function localForgeOptions(ctx: WorkspaceContext, repository: Repository): LocalForgeOptions {
  const { db, workspace } = ctx;
  return {
    db,
    mirror: mirrorOf(ctx, repository),
    workspaceId: workspace.id,
    repository: repository.name,
    webUrl: workspaceUrl(ctx),
  };
}

export function forgeOf(ctx: WorkspaceContext, repository: Repository): Forge {
  return localForge(localForgeOptions(ctx, repository));
}

export function findRepository(ctx: WorkspaceContext, role: RepositoryRole): Promise<Repository | null> {
  return ctx.db.repository.findFirst({ where: { workspaceId: ctx.workspace.id, role } });
}

export async function requireRepository(ctx: WorkspaceContext, role: RepositoryRole): Promise<Repository> {
  const repository = await findRepository(ctx, role);
  if (!repository)
    throw new ServiceError("blocked", `This workspace has no ${role} repository. An admin can add one in Settings.`);
  return repository;
}

export async function fetchDefaultBranch(runtime: Runtime, repository: Repository): Promise<CommitRef> {
  const mirror = mirrorOf(runtime, repository);
  try {
    await mirror.fetch();
  } catch (error) {
    throw new ServiceError("blocked", `The ${repository.role} repository could not be fetched: ${messageOf(error)}`);
  }
  const commit = await mirror.head(repository.defaultBranch);
  if (!commit)
    throw new ServiceError("blocked", `The ${repository.role} repository has no branch "${repository.defaultBranch}".`);
  return { gitDir: mirror.gitDir, commit };
}
