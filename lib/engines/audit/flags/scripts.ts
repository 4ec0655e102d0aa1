import type { Change, Version } from "./change";

/** The files that are themselves a test, on both sides. */
export function scriptsOf(change: Change): { before: Version; after: Version }[] {
  return change.files.flatMap(({ oldPath, newPath }) => {
    const was = change.before.find(({ path }) => path === oldPath);
    const now = change.after.find(({ path }) => path === newPath);
    return was?.script && now?.script
      ? { before: { file: was, anatomy: was.script }, after: { file: now, anatomy: now.script } }
      : [];
  });
}
