import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import { commitCalled } from "@/lib/adapters/git/range";
import { git, tryGit } from "@/lib/adapters/git/run";
import { listUncommitted } from "@/lib/adapters/git/uncommitted";
import { groupBy } from "@/lib/engines/collections";
import { shortCommit } from "@/lib/formats/ids";
import { ServiceError } from "../../errors";
import { copyIgnored, copyPath } from "./lay-over";
import type { BranchHolder } from "./repository";

/** The working copy of `--in-place`. */
export interface UsersCopy extends BranchHolder {
  branch: string;
  /** Makes a checkout of HEAD the same as the user's files. */
  layOver(bench: Workbench): Promise<void>;
}

async function digestOf(place: string, staged: string[]): Promise<string> {
  const stats = await lstat(place).catch(() => null);
  const hash = createHash("sha256").update(`${stats?.mode} ${staged.join()}\n`);
  if (stats?.isSymbolicLink()) hash.update(await readlink(place));
  if (stats?.isFile()) for await (const chunk of createReadStream(place)) hash.update(chunk);
  return hash.digest("hex");
}

/** Without links, though its last names may not be there yet. */
const realPlaceOf = (path: string): Promise<string> =>
  realpath(path).catch(async () => join(await realPlaceOf(dirname(path)), basename(path)));

/** The output folder's path in the copy, if it is there. What it holds is Winnow's, so it may hold no tracked file. */
async function outputIn(cwd: string, out: string | undefined): Promise<string | null> {
  const path = out === undefined ? ".." : relative(cwd, await realPlaceOf(resolve(out)));
  if (`${path}/`.startsWith("../")) return null;
  if (path && !(await git(["ls-files", "--", path], { cwd }))) return path;
  throw new ServiceError(
    "invalid",
    `${out} holds the repository's own files. With --in-place, give --out a folder of its own.`,
  );
}

export async function openUsersCopy(folder: string, gitDir: string, out?: string): Promise<UsersCopy> {
  const cwd = await git(["rev-parse", "--show-toplevel"], { cwd: folder }).catch(() => {
    throw new ServiceError("invalid", `--in-place needs a working copy, and ${folder} is none.`);
  });
  const output = await outputIn(cwd, out);
  const branchNow = async (): Promise<string> =>
    (await tryGit(["symbolic-ref", "--quiet", "--short", "HEAD"], { cwd })).stdout.toString().trim() || "HEAD";
  const branch = await branchNow();
  const isUsers = (path: string): boolean => output === null || !path.startsWith(`${output}/`);
  const listDirty = async (): Promise<string[]> =>
    (await listUncommitted(cwd)).map((path) => path.replace(/\/$/, "")).filter(isUsers);

  return {
    gitDir,
    branch,
    branchTip: () => commitCalled(gitDir, "HEAD"),
    async moveBranch(from, to) {
      if ((await branchNow()) !== branch || (await commitCalled(gitDir, "HEAD")) !== from)
        throw new ServiceError(
          "conflict",
          `${branch} is no longer checked out at ${shortCommit(from)}, so nothing was committed.`,
        );
      // A fast-forward leaves staged and unstaged changes alone, and refuses to write over any.
      const flags = [
        "--quiet",
        "--ff-only",
        "--no-squash",
        "--no-autostash",
        "--no-overwrite-ignore",
        "--no-verify-signatures",
      ];
      await git(["-c", "maintenance.auto=false", "merge", ...flags, to], { cwd });
    },
    async dirtyFiles() {
      const [paths, index] = await Promise.all([listDirty(), git(["ls-files", "--stage", "-z"], { cwd })]);
      const staged = groupBy(index.split("\0"), (entry) => entry.slice(entry.indexOf("\t") + 1));
      const digests: [string, string][] = [];
      for (const path of paths) digests.push([path, await digestOf(join(cwd, path), staged.get(path) ?? [])]);
      return Object.fromEntries(digests);
    },
    async layOver(bench) {
      // A folder's name sorts before its contents, so a file gives way before a folder takes its place.
      for (const path of (await listDirty()).sort()) await copyPath(bench, cwd, path);
      await copyIgnored(bench, cwd, isUsers);
    },
  };
}
