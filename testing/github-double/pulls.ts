import { plainGit } from "../git-repository";
import { type MergeMethod, PERSON } from "../test-forge";
import {
  addThread,
  git,
  invalid,
  isPull,
  type Pull,
  type PullThread,
  type Repo,
  type Thread,
  timestamp,
} from "./model";
import { announcePull, announcePush } from "./webhooks";

export const commitsBetween = (repo: Repo, base: string, head: string, ...flags: string[]): string[] =>
  git(repo, "rev-list", "--reverse", ...flags, `${base}..${head}`)
    .split("\n")
    .filter(Boolean);

function commitMerge(repo: Repo, { baseSha, headSha }: Pull, message: string, parents = [baseSha, headSha]): string {
  const tree = git(repo, "merge-tree", "--write-tree", baseSha, headSha);
  return git(repo, "commit-tree", tree, "-m", message, ...parents.flatMap((parent) => ["-p", parent]));
}

/** GitHub's rebase always makes new commits, even where a fast-forward would do. */
function commitRebase(repo: Repo, { baseSha, headSha }: Pull): string {
  const checkout = `${repo.gitDir}-rebase`;
  git(repo, "worktree", "add", "--detach", checkout, headSha);
  try {
    plainGit(checkout, ["rebase", "--force-rebase", baseSha], { GIT_COMMITTER_NAME: "GitHub" });
    return plainGit(checkout, ["rev-parse", "HEAD"]).toString().trim();
  } finally {
    git(repo, "worktree", "remove", "--force", checkout);
  }
}

function refresh(repo: Repo, thread: PullThread): void {
  const { pull } = thread;
  pull.baseSha = repo.tips.get(pull.baseBranch) as string;
  thread.updatedAt = timestamp();
  git(repo, "update-ref", `refs/pull/${thread.number}/head`, pull.headSha);
  try {
    pull.mergeSha = commitMerge(repo, pull, `Merge ${pull.headSha} into ${pull.baseSha}`);
  } catch {
    // It conflicts.
    pull.mergeSha = null;
  }
}

const openPulls = (repo: Repo): PullThread[] => repo.threads.filter(isPull).filter(({ closedAt }) => !closedAt);

/** Catches up with whatever has moved the branches. */
export function noticePushes(repo: Repo): void {
  const lines = git(repo, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads").split("\n");
  const before = repo.tips;
  repo.tips = new Map(lines.filter(Boolean).map((line) => line.split(" ") as [string, string]));
  for (const branch of new Set([...before.keys(), ...repo.tips.keys()])) {
    if (before.get(branch) !== repo.tips.get(branch)) announcePush(repo, branch, before.get(branch));
  }
  for (const thread of openPulls(repo)) {
    const { pull } = thread;
    const tip = pull.isFromFork ? pull.headSha : repo.tips.get(pull.branch);
    if (!tip || !repo.tips.has(pull.baseBranch)) closeThread(repo, thread);
    else if (tip !== pull.headSha) {
      pull.headSha = tip;
      refresh(repo, thread);
      announcePull(repo, thread, "synchronize");
    }
  }
}

export function openPull(
  repo: Repo,
  author: string,
  {
    head,
    base,
    title,
    body,
    isFromFork = false,
  }: { head: string; base: string; title: string; body?: string; isFromFork?: boolean },
): PullThread {
  const [headSha, baseSha] = [repo.tips.get(head), repo.tips.get(base)];
  if (!headSha || !baseSha) throw invalid("PullRequest", { field: headSha ? "base" : "head", code: "invalid" });
  if (
    openPulls(repo).some(
      ({ pull }) => pull.branch === head && pull.baseBranch === base && pull.isFromFork === isFromFork,
    )
  )
    throw invalid("PullRequest", { message: `A pull request already exists for ${repo.name.split("/")[0]}:${head}.` });
  if (commitsBetween(repo, baseSha, headSha).length === 0)
    throw invalid("PullRequest", { message: `No commits between ${base} and ${head}` });

  const pull = { branch: head, baseBranch: base, isFromFork, headSha, baseSha, mergeSha: null, mergedAt: null };
  const thread = Object.assign(addThread(repo, author, { title, body }), { pull });
  refresh(repo, thread);
  announcePull(repo, thread, "opened");
  return thread;
}

export function retargetPull(repo: Repo, thread: PullThread, base: string): void {
  if (thread.closedAt)
    throw invalid("PullRequest", { field: "base", message: "Cannot change the base branch of a closed pull request." });
  if (!repo.tips.has(base))
    throw invalid("PullRequest", { field: "base", message: `Proposed base branch '${base}' was not found` });
  thread.pull.baseBranch = base;
  refresh(repo, thread);
  announcePull(repo, thread, "edited");
}

export function closeThread(repo: Repo, thread: Thread): void {
  thread.closedAt = thread.updatedAt = timestamp();
  if (isPull(thread)) announcePull(repo, thread, "closed");
}

export function mergePull(repo: Repo, thread: PullThread, method: MergeMethod, deleteBranch: boolean): void {
  noticePushes(repo);
  const { number, title, pull } = thread;
  if (thread.closedAt) throw new Error(`Pull request #${number} is not open.`);
  pull.baseSha = repo.tips.get(pull.baseBranch) as string;
  const source = `${pull.isFromFork ? PERSON : repo.name.split("/")[0]}/${pull.branch}`;
  pull.mergeSha = {
    merge: () => commitMerge(repo, pull, `Merge pull request #${number} from ${source}\n\n${title}`),
    squash: () => commitMerge(repo, pull, `${title} (#${number})`, [pull.baseSha]),
    rebase: () => commitRebase(repo, pull),
  }[method]();
  git(repo, "update-ref", `refs/heads/${pull.baseBranch}`, pull.mergeSha, pull.baseSha);
  pull.mergedAt = timestamp();
  closeThread(repo, thread);

  if (deleteBranch && !pull.isFromFork) {
    noticePushes(repo);
    for (const layer of openPulls(repo))
      if (layer.pull.baseBranch === pull.branch) retargetPull(repo, layer, pull.baseBranch);
    git(repo, "update-ref", "-d", `refs/heads/${pull.branch}`);
  }
  noticePushes(repo);
}
