import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@/lib/formats/problem";
import { type FileEntry, type FileSource, IS_LINK, MOST_FILE_BYTES, TOO_LARGE } from "./source";

export function blobIdOf(content: Uint8Array): string {
  return createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
}

/** Reads synchronously: it serves one-off commands, where thousands of small files are quickest that way. */
export function folderSource(root: string): FileSource {
  const contents = new Map<string, Buffer>();

  function entriesAt(path: string): FileEntry[] {
    const blocked = (obstacle: string): FileEntry[] => [{ path, blob: `unread ${obstacle}`, obstacle }];
    try {
      const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
      if (!stats) return [];
      if (stats.isDirectory())
        return readdirSync(join(root, path))
          .sort()
          .flatMap((name) => entriesAt(`${path}/${name}`));
      if (!stats.isFile()) return blocked(stats.isSymbolicLink() ? IS_LINK : "it is not a regular file");
      if (stats.size > MOST_FILE_BYTES) return blocked(TOO_LARGE);
      const content = readFileSync(join(root, path));
      contents.set(path, content);
      return [{ path, blob: blobIdOf(content) }];
    } catch (error) {
      return blocked(messageOf(error));
    }
  }

  function blockingAncestor(path: string): string | undefined {
    const parts = path.split("/");
    return parts
      .map((_, depth) => parts.slice(0, depth + 1).join("/"))
      .find((ancestor) => lstatSync(join(root, ancestor), { throwIfNoEntry: false })?.isDirectory() !== true);
  }

  return {
    list: async (paths) => [...new Set(paths.map((path) => blockingAncestor(path) ?? path))].flatMap(entriesAt),
    async read(entries, visit) {
      for (const entry of entries)
        visit(entry, contents.get(entry.path) ?? { obstacle: entry.obstacle ?? "it is gone" });
    },
  };
}
