import type { Database, LocalThread } from "../../database/client";
import { type Authorship, commitMerge, type MergeMethod } from "../../git/commit";
import { isAncestor, listCommits, mergeBase } from "../../git/history";
import type { Mirror } from "../../git/mirror";
import type { NewPullRequest, PullRequest, PullRequestState } from "../forge";

export interface LocalForgeOptions {
  db: Database;
  mirror: Mirror;
  workspaceId: string;
  repository: string;
  /** The workspace's address in the dashboard, under which issues and pull requests are shown. */
  webUrl: string;
}

export function toPullRequest(thread: LocalThread): PullRequest {
  const { number, url, title, body, mergeCommit } = thread;
  const [branch, baseBranch, headCommit] = [thread.branch ?? "", thread.baseBranch ?? "", thread.headCommit ?? ""];
  return {
    number,
    url,
    title,
    body,
    state: thread.state as PullRequestState,
    branch,
    baseBranch,
    headCommit,
    mergeCommit,
  };
}

async function extentOf(mirror: Mirror, number: number, base: string, head: string) {
  const baseCommit = await mergeBase(mirror.gitDir, base, head);
  const commits = await listCommits(mirror.gitDir, "--reverse", `${baseCommit}..${head}`);
  await mirror.pin(`pulls/${number}`, head);
  return { baseCommit, headCommit: head, commitSubjects: commits.map(({ subject }) => subject) };
}

/** The oldest commit on the base branch's own line that contains the head. */
async function landingCommit(gitDir: string, head: string, base: string): Promise<string> {
  let landing = base;
  for (const { commit } of await listCommits(gitDir, "--first-parent", base, `^${head}^@`)) {
    if (!(await isAncestor(gitDir, head, commit))) break;
    landing = commit;
  }
  return landing;
}

/** People can push to the branch, merge it or delete it with plain git, so an open pull request is checked against the repository. */
export async function syncPullRequest({ db, mirror }: LocalForgeOptions, thread: LocalThread): Promise<LocalThread> {
  if (thread.state !== "open") return thread;
  await mirror.fetch();
  const known = toPullRequest(thread);
  const [base, tip] = [await mirror.head(known.baseBranch), await mirror.head(known.branch)];
  if (!base) return thread;
  const head = tip ?? known.headCommit;
  const isMerged = await isAncestor(mirror.gitDir, head, base);
  if (!isMerged && tip === known.headCommit) return thread;

  const extent =
    head === known.headCommit
      ? {}
      : await extentOf(mirror, thread.number, isMerged ? (thread.baseCommit ?? base) : base, head);
  const ending = isMerged
    ? { state: "merged", mergeCommit: await landingCommit(mirror.gitDir, head, base) }
    : tip
      ? {}
      : { state: "closed" };
  await db.localThread.updateMany({ where: { id: thread.id, state: "open" }, data: { ...extent, ...ending } });
  return db.localThread.findUniqueOrThrow({ where: { id: thread.id } });
}

export async function ensureLocalPullRequest(
  options: LocalForgeOptions,
  request: NewPullRequest,
): Promise<LocalThread> {
  const { db, mirror, workspaceId, repository, webUrl } = options;
  const { branch, baseBranch, title, body, marker } = request;
  const pulls = { workspaceId, kind: "pull" };
  const onBranch = await db.localThread.findMany({ where: { ...pulls, repository, branch } });
  const existing =
    onBranch.find((thread) => thread.body.includes(marker)) ?? onBranch.find((thread) => thread.state === "open");
  if (existing) return syncPullRequest(options, existing);

  await mirror.fetch();
  const [base, head] = [await mirror.head(baseBranch), await mirror.head(branch)];
  if (!base || !head) throw new Error(`The branch ${head ? baseBranch : branch} does not exist.`);
  // Numbers run through the whole workspace, so that a URL needs no repository in it.
  const number = ((await db.localThread.aggregate({ where: pulls, _max: { number: true } }))._max.number ?? 0) + 1;
  const extent = await extentOf(mirror, number, base, head);
  const url = `${webUrl}/pulls/${number}`;
  return db.localThread.create({
    data: { ...pulls, ...extent, repository, number, url, title, body, state: "open", branch, baseBranch },
  });
}

const MOST_MERGE_ATTEMPTS = 5;

export async function mergeLocalPullRequest(
  { db, mirror }: LocalForgeOptions,
  thread: LocalThread,
  method: MergeMethod,
  author: NonNullable<Authorship["author"]>,
): Promise<void> {
  const { number, title, branch, baseBranch, headCommit } = toPullRequest(thread);
  const message =
    method === "merge" ? `Merge pull request #${number} from ${branch}\n\n${title}` : `${title} (#${number})`;
  for (let attempt = 1; attempt <= MOST_MERGE_ATTEMPTS; attempt++) {
    await mirror.fetch();
    const base = await mirror.head(baseBranch);
    if (!base) throw new Error(`The branch ${baseBranch} no longer exists.`);
    const commit = await commitMerge(mirror.gitDir, { base, head: headCommit, method }, { message, author });
    const result = await mirror.push({ commit, branch: baseBranch, expected: base });
    if (result.pushed) {
      await db.localThread.update({
        where: { id: thread.id },
        data: { state: "merged", mergeCommit: commit, closedBy: author.name },
      });
      return;
    }
    if (result.why === "dirty") {
      throw new Error(
        `The repository has ${baseBranch} checked out with uncommitted changes. Commit or stash them, then merge again.`,
      );
    }
    if (result.why === "protected") throw new Error(`The repository protects ${baseBranch}: ${result.cause}`);
  }
  throw new Error(`${baseBranch} kept moving during the merge. Try again.`);
}
