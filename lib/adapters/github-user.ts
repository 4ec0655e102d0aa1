import { Octokit } from "@octokit/rest";
import { apiUrlOf } from "./forge/api/client";

export interface GithubUser {
  id: number;
  login: string;
  name: string | null;
  /** The primary one first. */
  verifiedEmails: string[];
  /** Those that the user has joined, and not those that have only invited them. */
  organisations: { id: number; login: string }[];
}

const TIME_LIMIT_MS = 20_000;

/** Who an OAuth token with the scopes `user:email` and `read:org` belongs to. */
export async function fetchGithubUser(siteUrl: string, token: string): Promise<GithubUser> {
  const silent = (): void => {};
  const { rest, paginate } = new Octokit({
    auth: token,
    baseUrl: apiUrlOf({ forge: "github", siteUrl }),
    request: { signal: AbortSignal.timeout(TIME_LIMIT_MS) },
    log: { debug: silent, info: silent, warn: silent, error: silent },
  });
  const [{ data: user }, emails, memberships] = await Promise.all([
    rest.users.getAuthenticated(),
    paginate(rest.users.listEmailsForAuthenticatedUser, { per_page: 100 }),
    paginate(rest.orgs.listMembershipsForAuthenticatedUser, { state: "active", per_page: 100 }),
  ]);
  return {
    id: Number(user.id),
    login: user.login,
    name: user.name,
    verifiedEmails: emails
      .filter(({ verified }) => verified)
      .sort((a, b) => Number(b.primary) - Number(a.primary))
      .map(({ email }) => email),
    organisations: memberships.map(({ organization: { id, login } }) => ({ id: Number(id), login })),
  };
}
