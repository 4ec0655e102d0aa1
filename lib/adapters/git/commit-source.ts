import { LRUCache } from "lru-cache";
import { type FileEntry, type FileSource, IS_LINK } from "../files/source";
import { readBlobs } from "./blobs";
import { git, OBJECT_ID, tryGit } from "./run";

/** A commit in a repository on this machine. It is plain data, so it can be handed to another thread. */
export interface CommitRef {
  gitDir: string;
  commit: string;
}

export interface TreeEntry extends FileEntry {
  mode: string;
}

const isAtOrBelow = (path: string, root: string): boolean =>
  path.startsWith(root) && (path.length === root.length || path[root.length] === "/");

/** The last listing of a repository. Another commit's is then only the difference from it. */
export interface ListingMemory {
  last?: CommitRef & { paths: string; entries: Map<string, TreeEntry> };
}

/** Listing from the top-level folders also shows a link that stands in the place of one of them. */
const rootsOf = (paths: string[]): string[] => [...new Set(paths.map((path) => path.split("/")[0] ?? path))];
const isWanted = (path: string, paths: string[]): boolean =>
  paths.some((wanted) => isAtOrBelow(path, wanted) || isAtOrBelow(wanted, path));

const treeEntry = (path: string, mode: string, blob: string): TreeEntry =>
  mode.startsWith("100") ? { path, mode, blob } : { path, mode, blob: `link ${blob}`, obstacle: IS_LINK };

/** One delivery lists the same commit dozens of times, and what a commit holds never changes. */
const listings = new LRUCache<string, string>({ maxSize: 8_000_000, sizeCalculation: ({ length }) => length + 200 });

async function listRoots({ gitDir, commit }: CommitRef, roots: string[]): Promise<string> {
  const key = JSON.stringify([gitDir, commit, roots]);
  const listing = listings.get(key) ?? (await git(["ls-tree", "-r", "-z", commit, "--", ...roots], { cwd: gitDir }));
  if (OBJECT_ID.test(commit)) listings.set(key, listing);
  return listing;
}

function entriesIn(listing: string, isKept: (path: string) => boolean): TreeEntry[] {
  const entries: TreeEntry[] = [];
  for (const record of listing.split("\0")) {
    const tab = record.indexOf("\t");
    const path = record.slice(tab + 1);
    if (tab === -1 || !isKept(path)) continue;
    entries.push(treeEntry(path, record.slice(0, 6), record.slice(record.lastIndexOf(" ", tab) + 1, tab)));
  }
  return entries;
}

export const listTree = async (ref: CommitRef, paths: string[]): Promise<TreeEntry[]> =>
  entriesIn(await listRoots(ref, rootsOf(paths)), (path) => isWanted(path, paths));

/** With links and submodules. */
export const listWholeTree = async (ref: CommitRef): Promise<TreeEntry[]> =>
  entriesIn(await listRoots(ref, []), () => true);

const CHANGE = /:\d+ (\d+) \w+ (\w+) (\w+)\0([^\0]+)\0/g;

/** False when the two cannot be compared, as when the earlier commit was pruned after a forced push. */
async function applyChanges(
  entries: Map<string, TreeEntry>,
  from: string,
  to: CommitRef,
  paths: string[],
): Promise<boolean> {
  if (from === to.commit) return true;
  const args = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to.commit];
  const { exitCode, stdout } = await tryGit([...args, "--", ...rootsOf(paths)], { cwd: to.gitDir });
  if (exitCode !== 0) return false;
  for (const [, mode = "", blob = "", status, path = ""] of stdout.toString().matchAll(CHANGE)) {
    if (status === "D") entries.delete(path);
    else if (isWanted(path, paths)) entries.set(path, treeEntry(path, mode, blob));
  }
  return true;
}

async function relist(ref: CommitRef, paths: string[], memory: ListingMemory): Promise<TreeEntry[]> {
  const { last } = memory;
  const isComparable = last?.gitDir === ref.gitDir && last.paths === paths.join() && OBJECT_ID.test(last.commit);
  const entries =
    isComparable && (await applyChanges(last.entries, last.commit, ref, paths))
      ? last.entries
      : new Map((await listTree(ref, paths)).map((entry) => [entry.path, entry]));
  memory.last = { ...ref, paths: paths.join(), entries };
  return [...entries.values()];
}

export function commitSource(ref: CommitRef): FileSource {
  return {
    list: (paths) => listTree(ref, paths),
    async read(entries, visit) {
      const readable = entries.filter((entry) => !entry.obstacle);
      for (const entry of entries) if (entry.obstacle) visit(entry, { obstacle: entry.obstacle });
      const ids = readable.map((entry) => entry.blob);
      await readBlobs(ref.gitDir, ids, (index, content) => visit(readable[index] as FileEntry, content));
    },
  };
}

export function rememberingSource(ref: CommitRef, memory: ListingMemory): FileSource {
  return { ...commitSource(ref), list: (paths) => relist(ref, paths, memory) };
}

/** The files that exist among the paths. One that is there and cannot be read is an error, never an absence. */
export async function readFiles(ref: CommitRef, paths: string[]): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  if (paths.length === 0) return files;
  await commitSource(ref).read(await listTree(ref, paths), ({ path }, content) => {
    if ("obstacle" in content) throw new Error(`${path} cannot be read: ${content.obstacle}.`);
    files.set(path, content);
  });
  return files;
}
