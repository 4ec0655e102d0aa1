import { join } from "node:path";
import type { Repository } from "@/lib/adapters/database/client";
import type { Forge } from "@/lib/adapters/forge/forge";
import { gitLogin, type HostedRepository, hostedForge } from "@/lib/adapters/forge/hosted";
import { localForge } from "@/lib/adapters/forge/local";
import type { LocalForgeOptions } from "@/lib/adapters/forge/local/pull-requests";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { type Mirror, openMirror } from "@/lib/adapters/git/mirror";
import type { Remote } from "@/lib/adapters/git/remote";
import { fingerprint } from "@/lib/engines/fingerprint";
import { messageOf } from "@/lib/formats/problem";
import { parseAddress } from "@/lib/formats/repository-address";
import { type Runtime, type WorkspaceContext, workspaceUrl } from "../context";
import { found, ServiceError } from "../errors";
import { requireCredential } from "./credentials";

export const REPOSITORY_ROLES = ["specs", "orchestration", "code"] as const;
export type RepositoryRole = (typeof REPOSITORY_ROLES)[number];

export type RepositoryRow = Pick<
  Repository,
  "role" | "location" | "name" | "defaultBranch" | "forge" | "sealedCredential"
> & { canPush?: boolean };

export const mirrorsFolder = (runtime: Runtime, workspaceId: string): string =>
  join(runtime.dataDir, "mirrors", workspaceId);

type Connection = Pick<Repository, "location" | "name" | "forge" | "sealedCredential">;

/** Without a credential Winnow cannot use a forge's API, so its own forge stands in. */
export const usesLocalForge = ({ sealedCredential }: Connection): boolean => sealedCredential === null;

export function hostedOf(runtime: Runtime, repository: Connection): HostedRepository {
  const forge = repository.forge as HostedRepository["forge"];
  const credential = requireCredential(runtime, repository);
  const { siteUrl } = found(parseAddress(repository.location, forge), "The repository's site");
  return { forge, siteUrl, repository: repository.name, credential };
}

export function remoteOf(runtime: Runtime, repository: Connection): Remote {
  const { location } = repository;
  return repository.sealedCredential
    ? { location, login: async () => gitLogin(hostedOf(runtime, repository)) }
    : { location };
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
  return usesLocalForge(repository)
    ? localForge(localForgeOptions(ctx, repository))
    : hostedForge(hostedOf(ctx, repository));
}

/** In the order of their roles, then of their names. */
export async function repositoriesOf(ctx: WorkspaceContext): Promise<Repository[]> {
  const all = await ctx.db.repository.findMany({ where: { workspaceId: ctx.workspace.id }, orderBy: { name: "asc" } });
  return REPOSITORY_ROLES.flatMap((role) => all.filter((repository) => repository.role === role));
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

/** The name may be left out where the workspace has only one. */
export async function codeRepository(ctx: WorkspaceContext, name: string | undefined): Promise<Repository> {
  const all = (await repositoriesOf(ctx)).filter(({ role }) => role === "code");
  if (name === undefined && all.length > 1)
    throw new ServiceError("invalid", `Choose one of ${all.map((known) => known.name).join(", ")}.`);
  return found(
    all.find((known) => known.name === (name ?? known.name)),
    "That code repository",
  );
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
