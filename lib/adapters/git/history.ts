import { existsSync } from "node:fs";
import type { CommitRef } from "./commit-source";
import { git, tryGit } from "./run";

export interface CommitInfo {
  commit: string;
  parents: string[];
  author: string;
  email: string;
  /** When it was committed, in ISO 8601. */
  date: string;
  subject: string;
}

export interface FileVersion extends CommitInfo {
  path: string;
  /** The content before this commit; null if the commit created the file. */
  previousBlob: string | null;
}

const FORMAT = "--format=%x01%H%x02%P%x02%an%x02%ce%x02%cI%x02%s";

function commitInfo(line: string): CommitInfo {
  const [commit = "", parents = "", author = "", email = "", date = "", subject = ""] = line.split("\x02");
  return { commit, parents: parents.split(" ").filter(Boolean), author, email, date, subject };
}

/** Newest first. */
export async function listCommits(gitDir: string, ...selection: string[]): Promise<CommitInfo[]> {
  return (await git(["log", FORMAT, ...selection, "--"], { cwd: gitDir }))
    .split("\x01")
    .slice(1)
    .map((line) => commitInfo(line.trimEnd()));
}

/** Every change to the files at or below the paths, newest first, from one walk of the history. */
export async function listFileVersions({ gitDir, commit }: CommitRef, paths: string[]): Promise<FileVersion[]> {
  const log = await git(["log", FORMAT, "--raw", "--no-abbrev", "--no-renames", "--stdin"], {
    cwd: gitDir,
    input: `${commit}\n--\n${paths.join("\n")}\n`,
  });
  return log
    .split("\x01")
    .slice(1)
    .flatMap((record) => {
      const [header = "", ...changes] = record.split("\n");
      const info = commitInfo(header);
      return changes.flatMap((change) => {
        const [, blob, path] = /^:\d+ \d+ (\w+) \w+ \w+\t(.+)$/.exec(change) ?? [];
        return blob && path ? { ...info, path, previousBlob: /^0+$/.test(blob) ? null : blob } : [];
      });
    });
}

/** A file's content on either side of a commit. Null where there was no such file. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

export interface LandedCommit extends CommitInfo {
  changes: FileChange[];
}

/** What each commit on a range's own line did to the files at or below the paths, oldest first. A merge stands for its whole branch. */
export async function listLandedChanges(gitDir: string, range: string, paths: string[]): Promise<LandedCommit[]> {
  const options = ["--first-parent", "-m", "--reverse", "--raw", "--no-abbrev", "--no-renames", "--stdin"];
  const input = `${range}\n--\n${paths.map((path) => `${path}\n`).join("")}`;
  const log = await git(["-c", "core.quotePath=false", "log", FORMAT, ...options], { cwd: gitDir, input });
  const blobOrNull = (blob: string): string | null => (/^0+$/.test(blob) ? null : blob);
  return log
    .split("\x01")
    .slice(1)
    .map((record) => ({
      ...commitInfo(record.split("\n", 1)[0] ?? ""),
      changes: [...record.matchAll(/^:\d+ \d+ (\w+) (\w+) \w+\t(.+)$/gm)].map(
        ([, before = "", after = "", path = ""]) => ({ path, before: blobOrNull(before), after: blobOrNull(after) }),
      ),
    }));
}

export async function isAncestor(gitDir: string, ancestor: string, descendant: string): Promise<boolean> {
  return (await tryGit(["merge-base", "--is-ancestor", ancestor, descendant], { cwd: gitDir })).exitCode === 0;
}

export async function isOnBranch({ gitDir, commit }: CommitRef): Promise<boolean> {
  const args = ["for-each-ref", "--count=1", `--contains=${commit}`, "refs/heads"];
  return (await tryGit(args, { cwd: gitDir })).stdout.length > 0;
}

export function mergeBase(gitDir: string, first: string, second: string): Promise<string> {
  return git(["merge-base", first, second], { cwd: gitDir });
}

export async function changedPaths(gitDir: string, from: string, to: string): Promise<string[]> {
  const listing = await git(["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to], { cwd: gitDir });
  return listing.split("\0").filter(Boolean);
}

/** The commits on a range's own line that change any of the paths, oldest first. */
export async function listCommitsChanging(gitDir: string, range: string, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const input = `${range}\n--\n${paths.join("\n")}\n`;
  const listing = await git(["rev-list", "--first-parent", "--reverse", "--stdin"], { cwd: gitDir, input });
  return listing.split("\n").filter(Boolean);
}

/** Null when no commit, or more than one, starts with these digits. */
export async function expandCommit(gitDir: string, digits: string): Promise<string | null> {
  if (!existsSync(gitDir)) return null;
  const result = await tryGit(["rev-parse", "--verify", "--quiet", `${digits}^{commit}`], { cwd: gitDir });
  const commit = result.stdout.toString().trim();
  // A branch may have such a name too.
  return commit.startsWith(digits) ? commit : null;
}

/** The files that commits have added or changed since then, the latest first. Some may be gone again. */
export async function pathsChangedSince({ gitDir, commit }: CommitRef, since: Date): Promise<string[]> {
  const options = ["--first-parent", "--format=", "--name-only", "--no-renames", "--diff-filter=AM", "-z"];
  const log = await git(["log", ...options, `--since=${since.toISOString()}`, commit, "--"], { cwd: gitDir });
  return [...new Set(log.split("\0").filter(Boolean))];
}
