import { mkdir, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { withScratchFolder } from "../scratch";
import type { CommitRef } from "./commit-source";
import { gitBytes, tryGit } from "./run";

/** Git writes the patch, so that `git apply` takes it whatever the files' line ends and encoding. */
export function createPatch(files: { path: string; before: Uint8Array; after: Uint8Array }[]): Promise<Buffer> {
  if (files.length === 0) return Promise.resolve(Buffer.alloc(0));
  return withScratchFolder(async (scratch) => {
    for (const { path, before, after } of files) {
      for (const [side, content] of [
        ["a", before],
        ["b", after],
      ] as const) {
        const file = join(/* turbopackIgnore: true */ scratch, side, path);
        await mkdir(dirname(file), { recursive: true });
        await writeFile(file, content);
      }
    }
    const args = ["diff", "--no-index", "--no-prefix", "--no-renames", "--binary", "a", "b"];
    const result = await tryGit(args, { cwd: scratch, env: { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" } });
    if (result.exitCode !== 0 && result.exitCode !== 1) throw new Error(result.cause);
    return result.stdout;
  });
}

export const patchBetween = ({ gitDir, commit: base }: CommitRef, head: string): Promise<Buffer> =>
  gitBytes(["diff-tree", "--patch", "--binary", "--no-renames", base, head], { cwd: gitDir });
