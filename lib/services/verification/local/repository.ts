import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { commitCalled, resolveRange } from "@/lib/adapters/git/range";
import { git, tryGit } from "@/lib/adapters/git/run";
import type { CycleHost } from "../cycle/host";

export type BranchHolder = Pick<CycleHost, "gitDir" | "branchTip" | "moveBranch" | "dirtyFiles">;

const USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];

/** Where the commit left the default branch. Null on that branch itself, and where there is none. */
export async function baseOf({ gitDir, commit }: CommitRef, named?: string): Promise<string | null> {
  if (named !== undefined) return (await resolveRange({ gitDir, base: named, head: commit })).base;
  const ask = async (...args: string[]): Promise<string> =>
    (await tryGit(args, { cwd: gitDir })).stdout.toString().trim();
  const origins = (await ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")).replace(
    "refs/remotes/origin/",
    "",
  );
  // A clone's idea of the default is only what was checked out in its source, so the usual names go first.
  const isBare = (await ask("rev-parse", "--is-bare-repository")) === "true";
  const own = isBare ? await ask("symbolic-ref", "--quiet", "--short", "HEAD") : "";
  const names = USUAL_DEFAULTS.includes(origins) ? [origins] : [...USUAL_DEFAULTS, origins, own].filter(Boolean);
  for (const name of names) {
    const tips = await Promise.all(
      [`refs/heads/${name}`, `refs/remotes/origin/${name}`].map((ref) => commitCalled(gitDir, ref)),
    );
    const known = tips.filter((tip) => tip !== null);
    if (known.length === 0) continue;
    // Given both, git finds the later fork, so a default branch that lags adds nobody else's commits.
    const fork = await ask("merge-base", commit, ...known);
    return fork && fork !== commit ? fork : null;
  }
  return null;
}

/** A bare clone that borrows the user's objects, so that new commits and the branch go nowhere near theirs. Safe to repeat. */
export async function ownClone(source: CommitRef, gitDir: string, branch: string): Promise<BranchHolder> {
  const common = await git(["rev-parse", "--path-format=absolute", "--git-common-dir"], { cwd: source.gitDir });
  await mkdir(gitDir, { recursive: true });
  const format = `--object-format=${source.commit.length > 40 ? "sha256" : "sha1"}`;
  await git(["init", "--quiet", "--bare", "--template=", format], { cwd: gitDir });
  await writeFile(join(gitDir, "objects/info/alternates"), `${join(common, "objects")}\n`);
  await copyFile(join(common, "shallow"), join(gitDir, "shallow")).catch((error) => {
    if (error.code !== "ENOENT") throw error;
  });
  const ref = `refs/heads/${branch}`;
  return {
    gitDir,
    branchTip: () => commitCalled(gitDir, ref),
    async moveBranch(from, to) {
      await git(["update-ref", ref, to, from === source.commit ? "" : from], { cwd: gitDir });
    },
  };
}

export async function writeBundle(gitDir: string, from: string, branch: string, file: string): Promise<void> {
  await git(["bundle", "create", "--quiet", file, `${from}..refs/heads/${branch}`], { cwd: gitDir });
}
