import { closeSync, type Dirent, fstatSync, lstatSync, openSync, readdirSync, readSync, type Stats } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@/lib/formats/problem";
import { compareText } from "@/lib/formats/text";
import { type FileContent, type FileEntry, type FileSource, IS_LINK, MOST_FILE_BYTES, TOO_LARGE } from "./source";

/** A folder is read once, so nothing needs to tell one content of a file from another. */
const UNHASHED = "unhashed";

/** Reads synchronously: it serves one-off commands, where thousands of small files are quickest that way. */
export function folderSource(root: string): FileSource {
  const kindAt = (path: string): Stats | undefined => lstatSync(join(root, path), { throwIfNoEntry: false });
  let room = Buffer.alloc(0);

  function entriesAt(path: string, listed?: Dirent): FileEntry[] {
    const blocked = (obstacle: string): FileEntry[] => [{ path, blob: UNHASHED, obstacle }];
    try {
      const kind = listed ?? kindAt(path);
      if (!kind) return [];
      if (kind.isFile()) return [{ path, blob: UNHASHED }];
      if (!kind.isDirectory()) return blocked(kind.isSymbolicLink() ? IS_LINK : "it is not a regular file");
      return readdirSync(join(root, path), { withFileTypes: true })
        .sort((a, b) => compareText(a.name, b.name))
        .flatMap((child) => entriesAt(`${path}/${child.name}`, child));
    } catch (error) {
      return blocked(messageOf(error));
    }
  }

  function contentAt(path: string): FileContent {
    let file: number | undefined;
    try {
      file = openSync(`${root}/${path}`, "r");
      const { size } = fstatSync(file);
      if (size > MOST_FILE_BYTES) return { obstacle: TOO_LARGE };
      if (size > room.length) room = Buffer.allocUnsafe(size);
      let filled = 0;
      for (let count = 1; count > 0 && filled < size; filled += count)
        count = readSync(file, room, filled, size - filled, null);
      return room.subarray(0, filled);
    } catch (error) {
      return { obstacle: messageOf(error) };
    } finally {
      if (file !== undefined) closeSync(file);
    }
  }

  function blockingAncestor(path: string): string | undefined {
    const parts = path.split("/");
    return parts
      .map((_, depth) => parts.slice(0, depth + 1).join("/"))
      .find((ancestor) => kindAt(ancestor)?.isDirectory() !== true);
  }

  return {
    list: async (paths) =>
      [...new Set(paths.map((path) => blockingAncestor(path) ?? path))].flatMap((path) => entriesAt(path)),
    async read(entries, visit) {
      for (const entry of entries) visit(entry, entry.obstacle ? { obstacle: entry.obstacle } : contentAt(entry.path));
    },
  };
}
