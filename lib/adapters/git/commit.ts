import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withScratchFolder } from "../scratch";
import { listTree } from "./commit-source";
import { git, tryGit } from "./run";

export interface FileWrite {
  path: string;
  /** Null deletes the file. */
  content: Uint8Array | null;
  /** Left out, a file keeps its mode. */
  isExecutable?: boolean;
}

type Content = FileWrite["content"] | undefined;

/** A file that is absent is the same as one that is deleted. */
export const isSameContent = (a: Content, b: Content): boolean => (a && b ? Buffer.compare(a, b) === 0 : !a && !b);

export interface Authorship {
  message: string;
  author?: { name: string; email: string };
  date?: Date;
}

/** Winnow commits everything it writes under this address, which is how it knows a branch is still its own. */
export const WINNOW_EMAIL = "winnow@localhost";

function identity({ author, date }: Authorship): Record<string, string> {
  return {
    GIT_AUTHOR_NAME: author?.name.replace(/^[\s.,:;<>"']+$/, "") || "Winnow",
    GIT_AUTHOR_EMAIL: author?.email ?? WINNOW_EMAIL,
    GIT_COMMITTER_NAME: "Winnow",
    GIT_COMMITTER_EMAIL: WINNOW_EMAIL,
    ...(date ? { GIT_AUTHOR_DATE: date.toISOString(), GIT_COMMITTER_DATE: date.toISOString() } : {}),
  };
}

function commitTree(gitDir: string, tree: string, parents: string[], authorship: Authorship): Promise<string> {
  const args = ["commit-tree", tree, ...parents.flatMap((parent) => ["-p", parent])];
  return git(args, { cwd: gitDir, input: `${authorship.message}\n`, env: identity(authorship) });
}

/** Stores the contents with one git process, however many they are, and returns their ids. */
async function writeBlobs(gitDir: string, files: FileWrite[], scratch: string): Promise<string[]> {
  let input = "";
  for (const [index, { content }] of files.entries()) {
    const file = join(scratch, String(index));
    await writeFile(file, content ?? "");
    input += `${file}\n`;
  }
  return (await git(["hash-object", "-w", "--no-filters", "--stdin-paths"], { cwd: gitDir, input })).split("\n");
}

/** Builds the commit from objects alone. With no checkout, no filter, attribute or link can touch the bytes. */
export function commitFiles(
  gitDir: string,
  parent: string | null,
  files: FileWrite[],
  authorship: Authorship,
): Promise<string> {
  return withScratchFolder(async (scratch) => {
    const options = { cwd: gitDir, env: { GIT_INDEX_FILE: join(scratch, "index") } };
    const existing = parent
      ? await listTree(
          { gitDir, commit: parent },
          files.map(({ path }) => path),
        )
      : [];
    const link = existing.find((entry) => entry.obstacle);
    if (link) throw new Error(`${link.path} cannot be written: ${link.obstacle}.`);

    const blobs = await writeBlobs(gitDir, files, scratch);
    const modes = new Map(existing.map(({ path, mode }) => [path, mode]));
    const modeOf = ({ path, isExecutable = modes.get(path) === "100755" }: FileWrite): string =>
      isExecutable ? "100755" : "100644";
    // To git, the mode 0 takes a path out of the index.
    const records = files
      .map((file, index) => `${file.content ? modeOf(file) : "0"} ${blobs[index]}\t${file.path}\0`)
      .join("");
    if (parent) await git(["read-tree", parent], options);
    await git(["update-index", "-z", "--index-info"], { ...options, input: records });
    return commitTree(gitDir, await git(["write-tree"], options), parent ? [parent] : [], authorship);
  });
}

/** A child of `parent` with the files of another commit. */
export const commitTreeOf = (gitDir: string, source: string, parent: string, authorship: Authorship): Promise<string> =>
  commitTree(gitDir, `${source}^{tree}`, [parent], authorship);

export type MergeMethod = "merge" | "squash";

export async function commitMerge(
  gitDir: string,
  { base, head, method }: { base: string; head: string; method: MergeMethod },
  authorship: Authorship,
): Promise<string> {
  const result = await tryGit(["merge-tree", "--write-tree", "--name-only", "--no-messages", base, head], {
    cwd: gitDir,
  });
  const [tree = "", ...conflicts] = result.stdout.toString().trim().split("\n");
  if (result.exitCode === 1) throw new Error(`It conflicts with the default branch in ${conflicts.join(", ")}.`);
  if (result.exitCode !== 0) throw new Error(`Merging needs git 2.38 or later, and git said: ${result.cause}`);
  return commitTree(gitDir, tree, method === "merge" ? [base, head] : [base], authorship);
}

/** Whether merging the head into the commit would change nothing. */
export async function isContainedIn(gitDir: string, head: string, commit: string): Promise<boolean> {
  const merged = await tryGit(["merge-tree", "--write-tree", commit, head], { cwd: gitDir });
  const tree = await git(["rev-parse", `${commit}^{tree}`], { cwd: gitDir });
  return merged.exitCode === 0 && merged.stdout.toString().trim() === tree;
}
