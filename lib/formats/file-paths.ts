// Paths as git writes them, with forward slashes on every system.

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** With no closing slash. The top is "". */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** All that stands before the file's name, so that another name can be added to it. */
export const folderPrefixOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The file's folder and those above it, nearest first. */
export function foldersAbove(file: string): string[] {
  const parts = file.split("/").slice(0, -1);
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join("/")), ""];
}
