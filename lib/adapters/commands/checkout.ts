import { rm } from "node:fs/promises";
import { devNull } from "node:os";
import { join, resolve } from "node:path";
import type { CommitRef } from "../git/commit-source";
import { git } from "../git/run";
import { resolveInside } from "./confine";

/** A filter needs a driver from the configuration, and there is none. */
const NO_CONFIGURATION = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", GIT_ATTR_NOSYSTEM: "1" };
const LINK = /(?:^|\0)120000 \w+ \d\t([^\0]+)/g;

/** Fills an empty folder with a repository of that one commit, which says nothing of where it came from. */
export async function checkOut({ gitDir, commit }: CommitRef, folder: string): Promise<void> {
  const run = (...args: string[]): Promise<string> =>
    git(["-c", "core.logAllRefUpdates=false", ...args], { cwd: folder, env: NO_CONFIGURATION });
  await run("init", "--quiet", "--template=", `--object-format=${commit.length > 40 ? "sha256" : "sha1"}`);
  const flags = ["--quiet", "--depth=1", "--no-tags", "--no-write-fetch-head", "--no-auto-gc"];
  await run("fetch", ...flags, "--", resolve(gitDir), commit);
  await run("checkout", "--quiet", "--detach", commit, "--");

  const links = [...(await run("ls-files", "--stage", "-z")).matchAll(LINK)].map(([, path]) => path as string);
  // All are judged before any is removed, since one may lead through another.
  const places = await Promise.all(links.map((path) => resolveInside(folder, path)));
  for (const path of links.filter((_, index) => places[index] === null)) await rm(join(folder, path));
}
