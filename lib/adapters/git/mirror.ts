import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Locks } from "../database/locks";
import { hasSameBranches } from "./branch-files";
import { type PushResult, pushBranch, type Remote, tryRemoteGit } from "./remote";
import { git, OBJECT_ID, tryGit } from "./run";

/** Winnow's own bare copy of a repository. Objects can be read at any time; fetches and pushes take turns. */
export interface Mirror {
  gitDir: string;
  fetch(): Promise<void>;
  /** Fetches one branch without its history, for a first look. */
  fetchTip(branch: string): Promise<void>;
  /** Fetches a commit that is on no branch, by its full id. */
  fetchCommit(commit: string): Promise<void>;
  /** Fetches one tag, and gives its commit. It throws if the remote has no such tag. */
  fetchTag(name: string): Promise<string>;
  /** Where the branch stood at the last fetch or push. */
  head(branch: string): Promise<string | null>;
  push(move: { commit: string; branch: string; expected: string | null }): Promise<PushResult>;
  /** Keeps a commit from being collected after its branch is gone. */
  pin(name: string, commit: string): Promise<void>;
}

/** A git process that was killed leaves its lock files behind. The mirror's own lock shows that none is in use. */
async function clearLeftoverLocks(gitDir: string): Promise<void> {
  const refs = existsSync(join(gitDir, "refs")) ? await readdir(join(gitDir, "refs"), { recursive: true }) : [];
  const names = [...(await readdir(gitDir)), ...refs.map((name) => join("refs", name))];
  for (const name of names.filter((file) => file.endsWith(".lock"))) await rm(join(gitDir, name), { force: true });
}

const refspecOf = (branches: string): string => `+refs/heads/${branches}:refs/heads/${branches}`;

const FETCHES_PER_UPKEEP = 50;
const fetchCounts = new Map<string, number>();

/** Git would start two more processes after every fetch, only to find that there is nothing to pack. */
function isUpkeepDue(gitDir: string): boolean {
  const count = (fetchCounts.get(gitDir) ?? 0) + 1;
  fetchCounts.set(gitDir, count);
  return count % FETCHES_PER_UPKEEP === 0;
}

export function openMirror(gitDir: string, remote: Remote, locks: Locks): Mirror {
  const options = { cwd: gitDir };
  const inTurn = <T>(work: () => Promise<T>): Promise<T> =>
    locks.withLock(`mirror ${gitDir}`, async () => {
      await mkdir(gitDir, { recursive: true });
      await clearLeftoverLocks(gitDir);
      if (!existsSync(join(gitDir, "objects"))) await git(["init", "--bare", "--quiet", "--template="], options);
      return work();
    });

  async function fetch(refspec: string, ...flags: string[]): Promise<void> {
    const args = ["fetch", "--quiet", "--no-tags", "--update-shallow", "--no-write-fetch-head", ...flags];
    if (!isUpkeepDue(gitDir)) args.push("--no-auto-maintenance");
    const result = await tryRemoteGit(remote, (location) => [...args, "--", location, refspec], options);
    if (result.exitCode !== 0) throw new Error(result.cause);
  }

  return {
    gitDir,
    fetch: () =>
      inTurn(async () => {
        // Most fetches bring nothing, and git starts four processes to find that out.
        if (!(await hasSameBranches(remote.location, gitDir))) await fetch(refspecOf("*"), "--prune");
      }),
    fetchTip: (branch) => inTurn(() => fetch(refspecOf(branch), "--depth=1")),
    async fetchCommit(commit) {
      if (!OBJECT_ID.test(commit)) throw new Error("Only a full commit id can be fetched.");
      await inTurn(() => fetch(commit));
    },
    fetchTag: (name) =>
      inTurn(async () => {
        // Outside refs/tags, where it would hide a branch of the same name.
        const own = `refs/winnow/tags/${name}`;
        await git(["check-ref-format", own], options);
        await fetch(`+refs/tags/${name}:${own}`);
        return git(["rev-parse", "--verify", `${own}^{commit}`], options);
      }),
    async head(branch) {
      if (!existsSync(join(gitDir, "objects"))) return null;
      // A branch that has moved lately has a file of its own, which saves starting git.
      const loose = (await readFile(join(gitDir, "refs", "heads", branch), "utf8").catch(() => "")).trim();
      if (OBJECT_ID.test(loose) && !branch.includes("..")) return loose;
      const result = await tryGit(["rev-parse", "--verify", "--quiet", `refs/heads/${branch}^{commit}`], options);
      return result.exitCode === 0 ? result.stdout.toString().trim() : null;
    },
    push: (move) => inTurn(() => pushBranch(gitDir, remote, move)),
    pin: (name, commit) => inTurn(async () => void (await git(["update-ref", `refs/winnow/${name}`, commit], options))),
  };
}
