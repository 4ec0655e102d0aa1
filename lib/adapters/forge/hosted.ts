import { canPush, explainNoAccess, GIT_USERNAME } from "./api/access";
import { gitea } from "./api/gitea";
import { github } from "./api/github";
import { ensureComment, ensureIssue, ensureLabels, findIssues, getIssue } from "./api/issues";
import { BODY_LIMIT } from "./api/limits";
import { listOpen } from "./api/open-pull-requests";
import { PATIENCE, type Patience } from "./api/patience";
import { ensureBaseBranch, ensureClosed, ensurePullRequest, getPullRequest, listMerged } from "./api/pull-requests";
import { type Work, withSession } from "./api/session";
import { ensureStatus, listChecks } from "./api/statuses";
import { nullOn } from "./errors";
import type { Forge } from "./forge";

const HOSTED_FORGES = ["github", "gitea"] as const;
export type HostedForgeName = (typeof HOSTED_FORGES)[number];

export type ForgeCredential = { kind: "token"; token: string } | { kind: "app"; appId: string; privateKey: string };

/** A repository on a forge that has an API. */
export interface HostedRepository {
  forge: HostedForgeName;
  /** The forge's own address, without a trailing slash: https://github.com, or https://example.com/gitea. */
  siteUrl: string;
  /** As owner/name. */
  repository: string;
  credential: ForgeCredential;
}

/** As git has it: the first paragraph, on one line. */
const subjectOf = (message: string): string =>
  (message.trimStart().split(/\n\s*\n/)[0] ?? "").trimEnd().replace(/(?<!\s)\s*\n/g, " ");

function pullRequestNumberOf({ siteUrl, repository }: HostedRepository, url: string): number | null {
  const [, home, number] = /^https?:\/\/([^?#]+?)\/pulls?\/(\d{1,9})(?:[/?#].*)?$/i.exec(url.trim()) ?? [];
  const own = `${siteUrl.replace(/^https?:\/\//, "")}/${repository}`;
  return home?.toLowerCase() === own.toLowerCase() ? Number(number) : null;
}

/** GitHub, Gitea or Forgejo. Any call may throw a `ForgeError` or `ForgeBusy`. */
export function hostedForge(hosted: HostedRepository, patience: Patience = PATIENCE): Forge {
  const dialect = { github, gitea }[hosted.forge];
  const within = <T>(repository: string, work: Work<T>): Promise<T> =>
    withSession({ ...hosted, repository }, patience, work);
  const here = <T>(work: Work<T>): Promise<T> => within(hosted.repository, work);

  return {
    bodyLimit: BODY_LIMIT,
    pullRequestNumberOf: (url) => pullRequestNumberOf(hosted, url),
    getPullRequest: (number) => here((session) => getPullRequest(session, dialect, number)),
    listCommitSubjects: async (number) =>
      (await here((session) => dialect.listCommitMessages(session, number))).map(subjectOf),
    listMergedPullRequests: (since) => here((session) => listMerged(session, dialect, since)),
    listOpenPullRequests: () => here(listOpen),
    ensurePullRequest: (request) => here((session) => ensurePullRequest(session, dialect, request)),
    ensureBaseBranch: (number, baseBranch) => here((session) => ensureBaseBranch(session, number, baseBranch)),
    ensureClosed: (number) => here((session) => ensureClosed(session, number)),
    ensurePullRequestComment: (number, marker, body) => here((session) => ensureComment(session, number, marker, body)),
    ensureStatus: (commit, status, topic = "refusals") =>
      here((session) => ensureStatus(session, commit, status, topic)),
    listChecks: async (commit) => (await here((session) => listChecks(session, commit)).catch(nullOn(403))) ?? [],

    getIssue: ({ repository, number }) =>
      within(repository, (session) => getIssue(session, number)).catch(nullOn(404, 410)),
    findIssues: async (repository, inTitle) =>
      (await within(repository, (session) => findIssues(session, dialect, inTitle)).catch(nullOn(404, 410))) ?? [],
    ensureIssue: (issue) => here((session) => ensureIssue(session, dialect, issue)),
    ensureLabels: ({ repository, number }, change) =>
      within(repository, (session) => ensureLabels(session, dialect, number, change)),
    ensureIssueComment: ({ repository, number }, marker, body) =>
      within(repository, (session) => ensureComment(session, number, marker, body)),
  };
}

/** For git over HTTP. An App's password lasts an hour, so ask again for each command. */
export const gitLogin = (hosted: HostedRepository): Promise<{ username: string; password: string }> =>
  withSession(hosted, PATIENCE, async ({ token }) => ({ username: GIT_USERNAME, password: token }));

/** Someone is waiting for the answer. */
const BRIEF_PATIENCE: Patience = { timeLimitMs: 10_000, pausesMs: [500], longestWaitMs: 2000 };

/** Throws, with the cause in plain words, unless the repository can be read. */
export async function checkAccess(hosted: HostedRepository): Promise<{ canPush: boolean }> {
  try {
    return { canPush: await withSession(hosted, BRIEF_PATIENCE, (session) => canPush(session, BRIEF_PATIENCE)) };
  } catch (error) {
    throw await explainNoAccess(hosted, BRIEF_PATIENCE, error);
  }
}
