import type { CommitRef } from "./commit-source";
import { git, tryGit } from "./run";

const FILE = /(?:^|\0)100\d+ blob \w+\t([^\0]+)/g;

/** Every file of the commit, without links and submodules. */
export async function listPaths({ gitDir, commit }: CommitRef): Promise<string[]> {
  const listing = await git(["ls-tree", "-r", "-z", commit], { cwd: gitDir });
  return [...listing.matchAll(FILE)].map(([, path]) => path as string);
}

/** The text files that hold any of the texts. */
export const listFilesWith = (ref: CommitRef, ...texts: string[]): Promise<string[]> => searchPaths(ref, [], texts);

/** Those among the paths that do. With no path, it searches every file. */
export async function searchPaths({ gitDir, commit }: CommitRef, paths: string[], texts: string[]): Promise<string[]> {
  const patterns = texts.flatMap((text) => ["-e", text]);
  const args = ["grep", "--files-with-matches", "-I", "-z", "--fixed-strings", ...patterns, commit, "--", ...paths];
  const { exitCode, stdout, cause } = await tryGit(args, { cwd: gitDir });
  if (exitCode !== 0 && exitCode !== 1) throw new Error(cause);
  const entries = stdout.toString().split("\0");
  return entries.filter(Boolean).map((entry) => entry.slice(commit.length + 1));
}

/** The full id of a commit that the repository has, from its id or the start of it. */
export async function findCommit(gitDir: string, id: string): Promise<string | null> {
  if (!/^[0-9a-f]{7,64}$/i.test(id)) return null;
  const { stdout } = await tryGit(["rev-parse", "--verify", "--quiet", `${id}^{commit}`], { cwd: gitDir });
  const commit = stdout.toString().trim();
  // A branch may be named like an id.
  return commit.startsWith(id.toLowerCase()) ? commit : null;
}
