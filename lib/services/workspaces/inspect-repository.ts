import { z } from "zod";
import { checkAccess } from "@/lib/adapters/forge/hosted";
import { realNameOf } from "@/lib/adapters/forge/real-name";
import { isLocalPath, listRemoteBranches, type RemoteBranches } from "@/lib/adapters/git/remote";
import { messageOf } from "@/lib/formats/problem";
import { cloneUrlOf, type ForgeName, siteOf } from "@/lib/formats/repository-address";
import { type Context, requireOwner, type WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { type Contents, describeContents, lookAt } from "./contents";
import { type Located, locateAll, repositoryInput } from "./locate";
import { hostedOf, type RepositoryRole, remoteOf, repositoriesOf } from "./repositories";

export interface Inspection extends Contents {
  role: RepositoryRole;
  location: string;
  name: string;
  forge: ForgeName;
  defaultBranch: string;
  commit: string;
  hasCredential: boolean;
  /** With the credential, or else as the server's own account. */
  canPush: boolean;
}

/** In a working copy, HEAD is only what someone has checked out today. */
function defaultBranchOf({ location, viewed }: Located, { heads, headBranch }: RemoteBranches): string | undefined {
  const shown = viewed && [...heads.keys()].find((name) => `${viewed}/`.startsWith(`${name}/`));
  if (shown) return shown;
  const usual = ["main", "master"].filter((name) => heads.has(name));
  if (headBranch && (usual.includes(headBranch) || !isLocalPath(location) || /[^/]\.git$/.test(location)))
    return headBranch;
  return usual[0] ?? headBranch ?? [...heads.keys()][0];
}

async function askForge(ctx: Context, located: Located): Promise<Located & { canPush?: boolean }> {
  if (!located.sealedCredential) return located;
  const hosted = hostedOf(ctx, located);
  const { canPush } = await checkAccess(hosted);
  const name = await realNameOf(hosted);
  return { ...located, name, location: cloneUrlOf({ siteUrl: hosted.siteUrl, repository: name }), canPush };
}

/** For callers that have checked that the owner asks. */
export async function inspectLocated(ctx: Context, located: Located): Promise<Inspection> {
  const { role, forge, branch } = located;
  const unreadable = (error: unknown): never => {
    throw new ServiceError("invalid", `The ${role} repository cannot be read: ${messageOf(error)}`);
  };
  const repository = await askForge(ctx, located).catch(unreadable);
  const remote = remoteOf(ctx, repository);

  const branches = await listRemoteBranches(remote).catch(unreadable);
  const defaultBranch = branch || defaultBranchOf(repository, branches);
  if (!defaultBranch) throw new ServiceError("invalid", `The ${role} repository has no commits yet.`);
  const commit = branches.heads.get(defaultBranch);
  if (!commit) {
    const known = [...branches.heads.keys()].slice(0, 5).join(", ");
    throw new ServiceError("invalid", `The ${role} repository has no branch "${defaultBranch}". It has ${known}.`);
  }
  const { paths, canPush } = await lookAt(remote, defaultBranch, repository.canPush).catch(unreadable);
  const { location, name, sealedCredential } = repository;
  const access = { hasCredential: sealedCredential !== null, canPush };
  return { role, location, name, forge, defaultBranch, commit, ...access, ...describeContents(role, paths) };
}

/**
 * Only the owner may do this: a location reaches whatever the server's own account can.
 * The form's `others`, and the workspace when there is one, may hold the credential that it would be saved with.
 */
export async function inspectRepository(
  ctx: Context | WorkspaceContext,
  input: unknown,
  others: unknown = [],
): Promise<Inspection> {
  requireOwner(ctx);
  const repository = parseInput(repositoryInput, input);
  const site = siteOf(repository);
  // One that is half filled in has its own test to fail.
  const neighbours = parseInput(z.array(repositoryInput.nullable().catch(null)).max(50), others).flatMap((other) =>
    other && site && siteOf(other) === site ? other : [],
  );
  const stored = "workspace" in ctx ? await repositoriesOf(ctx) : [];
  const [located] = locateAll(ctx, [repository, ...neighbours], stored);
  return inspectLocated(ctx, found(located, "That repository"));
}
