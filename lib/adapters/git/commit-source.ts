import { type FileEntry, type FileSource, IS_LINK } from "../files/source";
import { readBlobs } from "./blobs";
import { git } from "./run";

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

export async function listTree({ gitDir, commit }: CommitRef, paths: string[]): Promise<TreeEntry[]> {
  // Listing from the top-level folders also shows a link that stands in the place of one of them.
  const roots = [...new Set(paths.map((path) => path.split("/")[0] ?? path))];
  const listing = await git(["ls-tree", "-r", "-z", commit, "--", ...roots], { cwd: gitDir });
  const entries: TreeEntry[] = [];
  for (const record of listing.split("\0")) {
    const tab = record.indexOf("\t");
    const path = record.slice(tab + 1);
    if (tab === -1 || !paths.some((wanted) => isAtOrBelow(path, wanted) || isAtOrBelow(wanted, path))) continue;
    const entry = { path, mode: record.slice(0, 6), blob: record.slice(record.lastIndexOf(" ", tab) + 1, tab) };
    entries.push(entry.mode.startsWith("100") ? entry : { ...entry, blob: `link ${entry.blob}`, obstacle: IS_LINK });
  }
  return entries;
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
