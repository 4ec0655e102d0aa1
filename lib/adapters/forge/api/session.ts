import type { Octokit } from "@octokit/rest";
import { LRUCache } from "lru-cache";
import { ForgeBusy, ForgeError, hasStatus } from "../errors";
import type { HostedRepository } from "../hosted";
import { forgetInstallation, installationOf } from "./app";
import { isGitHubsOwn, keyOf, openClient } from "./client";
import { type Patience, persist } from "./patience";

/** One attempt at some work on one repository. */
export interface Session {
  hosted: HostedRepository;
  token: string;
  octokit: Octokit;
  at: { owner: string; repo: string };
  /** The account that Winnow writes as. */
  login(): Promise<string>;
}

/** It may run several times, so it must look before it writes. */
export type Work<T> = (session: Session) => Promise<T>;

/** A name may come from an event log, and must not lead to another part of the API. */
const isRepositoryName = (name: string): boolean =>
  /^[\w.-]+\/[\w.-]+$/.test(name) && !/(?:^|\/)\.\.?(?:\/|$)/.test(name);

async function openSession(hosted: HostedRepository, patience: Patience): Promise<Session> {
  const { credential, repository } = hosted;
  if (!isRepositoryName(repository)) throw new ForgeError(`"${repository}" is not of the form owner/name.`, 404);
  const { token, login } =
    credential.kind === "app" ? await installationOf(hosted, credential, patience) : { ...credential, login: null };
  if (!/^[!-~]+$/.test(token))
    throw new ForgeError("The token is empty, or has a space or another character that no token has.", null);

  const octokit = openClient(hosted, patience, { auth: token });
  const [owner = "", repo = ""] = repository.split("/");
  let known = login;
  const askLogin = async (): Promise<string> => (known ??= (await octokit.rest.users.getAuthenticated()).data.login);
  return { hosted, token, octokit, at: { owner, repo }, login: askLogin };
}

/** GitHub's own service may ban a client that goes on asking during a rate limit. */
const rateLimits = new LRUCache<string, ForgeBusy>({ max: 500 });

async function attempt<T>(hosted: HostedRepository, patience: Patience, work: Work<T>): Promise<T> {
  const limit = rateLimits.get(keyOf(hosted));
  if (limit && limit.retryAt > new Date()) throw limit;
  let session: Session | undefined;
  try {
    session = await openSession(hosted, patience);
    return await work(session);
  } catch (error) {
    if (error instanceof ForgeBusy && isGitHubsOwn(hosted)) rateLimits.set(keyOf(hosted), error);
    if (!session || hosted.credential.kind !== "app" || !hasStatus(error, 401, 403)) throw error;
    // The token was revoked, or is from before the App was given a permission. Another can be had.
    forgetInstallation(hosted);
    throw new ForgeError(error.message, error.status, error.status === 401);
  }
}

export const withSession = <T>(hosted: HostedRepository, patience: Patience, work: Work<T>): Promise<T> =>
  persist(patience, () => attempt(hosted, patience, work));
