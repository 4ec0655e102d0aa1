import { nullOn } from "../errors";
import type { Issue, NewIssue } from "../forge";
import { hasMarker } from "../marker";
import type { ApiIssue, ApiLabel, Dialect } from "./dialect";
import { fitBody, fitTitle } from "./limits";
import { listOf } from "./paging";
import type { Session } from "./session";

const MOST_ISSUES_READ = 500;

const labelsOf = (issue: ApiIssue): ApiLabel[] =>
  issue.labels.map((label) => (typeof label === "string" ? { name: label } : label));

const toIssue = ({ hosted }: Session, issue: ApiIssue): Issue => ({
  // The forge answers for an issue that was moved from where it is now, under its new number.
  repository: /([^/]+\/[^/]+)\/issues\/\d+$/.exec(issue.html_url)?.[1] ?? hosted.repository,
  number: issue.number,
  url: issue.html_url,
  title: issue.title,
  labels: labelsOf(issue).map(({ name }) => name ?? ""),
});

/** Newest first. GitHub lists pull requests among them. */
function listIssues(session: Session, dialect: Dialect, filter: object, most?: number): Promise<ApiIssue[]> {
  const query = { ...session.at, ...dialect.issuesOnly, ...filter, state: "all" } as const;
  return listOf(session, (page) => session.octokit.rest.issues.listForRepo({ ...query, ...page }), most);
}

export async function getIssue(session: Session, number: number): Promise<Issue | null> {
  const { data } = await session.octokit.rest.issues.get({ ...session.at, issue_number: number });
  return data.pull_request ? null : toIssue(session, data);
}

/** The newest are read one by one, since a search would miss an issue that was filed a moment ago. */
export async function findIssues(session: Session, dialect: Dialect, inTitle: string): Promise<Issue[]> {
  const newest = await listIssues(session, dialect, {}, MOST_ISSUES_READ);
  const older = newest.length < MOST_ISSUES_READ ? [] : await dialect.searchIssues(session, inTitle);
  const matches = [...older, ...newest].filter((issue) => !issue.pull_request && issue.title.includes(inTitle));
  const byNumber = new Map(matches.map((issue) => [issue.number, toIssue(session, issue)]));
  return [...byNumber.values()].sort((a, b) => a.number - b.number);
}

export async function ensureIssue(
  session: Session,
  dialect: Dialect,
  { title, body, labels, marker }: NewIssue,
): Promise<Issue> {
  const login = await session.login();
  const existing = (await listIssues(session, dialect, dialect.createdBy(login))).findLast(
    (issue) => !issue.pull_request && issue.user?.login === login && hasMarker(issue.body, marker),
  );
  const fields = { title: fitTitle(title), body: fitBody(marker, body), labels };
  return toIssue(session, existing ?? (await dialect.createIssue(session, fields)));
}

/** Adds before it removes, so that an issue is never left without a state. */
export async function ensureLabels(
  session: Session,
  dialect: Dialect,
  number: number,
  { add, remove }: { add: string; remove: string[] },
): Promise<void> {
  const { issues } = session.octokit.rest;
  const issue = { ...session.at, issue_number: number };
  const labels = labelsOf((await issues.get(issue)).data);
  const named = (wanted: string) => labels.filter(({ name }) => name?.toLowerCase() === wanted.toLowerCase());
  const kept = named(add);
  if (kept.length === 0) await dialect.addLabel(session, number, add);
  for (const label of remove.flatMap(named)) {
    if (!kept.includes(label)) await issues.removeLabel({ ...issue, name: dialect.labelKey(label) }).catch(nullOn(404));
  }
}

/** On an issue or a pull request. Anyone can copy a marker, so only Winnow's own comments count. */
export async function ensureComment(session: Session, number: number, marker: string, text: string): Promise<void> {
  const { at, octokit } = session;
  const { issues } = octokit.rest;
  const [login, body] = [await session.login(), fitBody(marker, text)];
  async function listOwn() {
    const comments = await listOf(session, (page) => issues.listComments({ ...at, ...page, issue_number: number }));
    const own = comments.filter((comment) => comment.user?.login === login && hasMarker(comment.body, marker));
    return own.sort((a, b) => Number(a.id) - Number(b.id));
  }

  let own = await listOwn();
  if (own.length === 0) {
    await issues.createComment({ ...at, issue_number: number, body });
    // A write that was given up for lost can still land, after the look that missed it.
    own = await listOwn();
  }
  const [first, ...twins] = own;
  if (first && first.body?.trim() !== body.trim()) await issues.updateComment({ ...at, comment_id: first.id, body });
  for (const { id } of twins) await issues.deleteComment({ ...at, comment_id: id }).catch(nullOn(404));
}
