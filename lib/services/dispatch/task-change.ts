import { readFiles } from "@/lib/adapters/git/commit-source";
import { changedPaths } from "@/lib/adapters/git/history";
import { diffFile, type FileDiff } from "@/lib/formats/diff";
import { decodeText } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import { repositoryNamed } from "../proposals/target";
import { mirrorOf } from "../workspaces/repositories";
import { restoreFile } from "./draft";
import { checkpointOf, requireDispatch } from "./store";
import type { DispatchView, TaskView } from "./view-types";

export interface TaskChange {
  diffs: FileDiff[];
  /** Too many, too large, or not text. */
  unshown: string[];
}

const MOST_FILES = 30;
const MOST_BYTES = 100_000;

/** Null for a file that cannot be shown. */
function textOf(bytes: Uint8Array | null | undefined): string | null {
  if (!bytes) return "";
  const text = bytes.length > MOST_BYTES ? null : decodeText(bytes).text;
  return text?.includes("\0") ? null : text;
}

function compare(paths: string[], before: Map<string, Buffer>, after: Map<string, Uint8Array | null>): TaskChange {
  const diffs = paths.slice(0, MOST_FILES).flatMap((path) => {
    const [old, now] = [textOf(before.get(path)), textOf(after.get(path))];
    return old === null || now === null ? [] : diffFile(path, old, after.get(path) ? now : null);
  });
  return { diffs, unshown: paths.filter((path) => !diffs.some((diff) => diff.path === path)) };
}

/** A finished task's commit, or the work that a question is about. For callers that have checked their own permission. */
export async function changeOfTask(
  ctx: WorkspaceContext,
  number: number,
  view: DispatchView,
  { commit, status }: TaskView,
): Promise<TaskChange | null> {
  if (!commit && status !== "asking" && status !== "failed") return null;
  const { gitDir } = mirrorOf(ctx, await repositoryNamed(ctx, view.repository));
  const read = (at: string, paths: string[]): Promise<Map<string, Buffer>> =>
    readFiles({ gitDir, commit: at }, paths.slice(0, MOST_FILES));
  if (commit) {
    const paths = await changedPaths(gitDir, `${commit}^`, commit);
    return compare(paths, await read(`${commit}^`, paths), await read(commit, paths));
  }
  const { head, draft } = checkpointOf(await requireDispatch(ctx.db, ctx, number));
  const written = new Map(draft.files.map(restoreFile).map(({ path, content }) => [path, content]));
  const paths = [...written.keys()];
  return paths.length > 0 ? compare(paths, await read(head, paths), written) : null;
}
