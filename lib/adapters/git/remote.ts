import { access, constants } from "node:fs/promises";
import { tmpdir } from "node:os";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { basicAuthOf, type GitLogin, withLogin } from "./login";
import { type GitOptions, type GitResult, git, NO_HOOKS, tryGit } from "./run";

export interface Remote {
  /** An absolute path or a git URL. */
  location: string;
  /** Asked for each command, since a GitHub App's tokens expire. Without it, git has what the server's account has. */
  login?(): Promise<GitLogin>;
}

export const isLocalPath = (location: string): boolean => isAbsolute(location) || location.startsWith("file://");

const SIGN_IN_WANTED = /could not read (?:Username|Password) for|Authentication failed for/;

/** Git passes on whatever the server says, which may quote the request. */
function causeAfterLogin(cause: string, login: GitLogin): string {
  if (SIGN_IN_WANTED.test(cause)) return "the forge refused the credential. It may have expired or been revoked.";
  if (/returned error: 30[1278]/.test(cause))
    return "the forge says that it has moved, and a credential never follows a redirect. Give its new URL.";
  return cause.replaceAll(basicAuthOf(login), "[credential]").replaceAll(login.password, "[credential]");
}

/** Runs a git command that talks to the remote. `args` gets the location, to put where the command wants it. */
export async function tryRemoteGit(
  remote: Remote,
  args: (location: string) => string[],
  options: GitOptions,
): Promise<GitResult> {
  const { location } = remote;
  const login = await remote.login?.();
  if (!login) {
    const result = await tryGit(args(location), options);
    return SIGN_IN_WANTED.test(result.cause)
      ? { ...result, cause: `${location} asks for a credential, and Winnow has none for it.` }
      : result;
  }
  const result = await withLogin(location, login, (env) =>
    tryGit(args(location), { ...options, env: { ...options.env, ...env } }),
  );
  return { ...result, cause: causeAfterLogin(result.cause, login) };
}

export interface RemoteBranches {
  heads: Map<string, string>;
  /** The branch that HEAD names, if it exists. */
  headBranch: string | null;
}

export async function listRemoteBranches(remote: Remote): Promise<RemoteBranches> {
  const result = await tryRemoteGit(
    remote,
    (location) => ["ls-remote", "--symref", "--", location, "HEAD", "refs/heads/*"],
    { cwd: tmpdir() },
  );
  if (result.exitCode !== 0) throw new Error(result.cause);
  const listing = result.stdout.toString();
  const heads = new Map(
    [...listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)].map(([, commit = "", name = ""]) => [name, commit]),
  );
  const headBranch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1];
  return { heads, headBranch: headBranch && heads.has(headBranch) ? headBranch : null };
}

export type PushResult = { pushed: true } | { pushed: false; why: "raced" | "dirty" | "protected"; cause: string };

const REFUSALS = [
  ["dirty", /Working directory has|Could not update working tree|Up-to-date check failed/i],
  ["raced", /stale info|non-fast-forward|fetch first|cannot lock ref|failed to update ref|incorrect old value/i],
  ["protected", /protected branch|pre-receive hook declined|repository rule violations|GH0(?:06|13)/i],
] as const;

/** Whether the remote would let a branch be pushed from `gitDir`. Nothing is sent. */
export async function acceptsPushes(gitDir: string, remote: Remote, branch: string): Promise<boolean> {
  const { location } = remote;
  try {
    // A dry run to a folder succeeds whether or not it can be written.
    if (isLocalPath(location)) {
      await access(isAbsolute(location) ? location : fileURLToPath(location), constants.W_OK);
      return true;
    }
  } catch {
    return false;
  }
  const refspec = `+refs/heads/${branch}:refs/heads/winnow/dry-run`;
  const result = await tryRemoteGit(remote, (to) => ["push", "--dry-run", "--", to, refspec], { cwd: gitDir });
  return result.exitCode === 0;
}

/** Moves a remote branch only if it is still at `expected`; null means that it must not exist. */
export async function pushBranch(
  gitDir: string,
  remote: Remote,
  { commit, branch, expected }: { commit: string; branch: string; expected: string | null },
): Promise<PushResult> {
  // On this machine Winnow also starts the receiving side: without the repository's hooks, and updating a checkout only if it is clean.
  const local = [`--receive-pack=git ${NO_HOOKS.join(" ")} -c receive.denyCurrentBranch=updateInstead receive-pack`];
  const flags = [
    "--porcelain",
    `--force-with-lease=refs/heads/${branch}:${expected ?? ""}`,
    ...(isLocalPath(remote.location) ? local : []),
  ];
  const result = await tryRemoteGit(
    remote,
    (location) => ["push", ...flags, "--", location, `${commit}:refs/heads/${branch}`],
    { cwd: gitDir },
  );
  if (result.exitCode === 0) {
    await git(["update-ref", `refs/heads/${branch}`, commit], { cwd: gitDir });
    return { pushed: true };
  }
  const verdict = /^!\t\S+\t(.+)$/m.exec(result.stdout.toString())?.[1] ?? "";
  const cause = `${verdict} ${result.cause}`.trim();
  const why = REFUSALS.find(([, pattern]) => pattern.test(cause))?.[0];
  if (!why) throw new Error(cause);
  return { pushed: false, why, cause };
}
