import { constants, existsSync } from "node:fs";
import { copyFile, cp, lstat, mkdir, readdir, readlink, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import { git } from "@/lib/adapters/git/run";
import { groupBy } from "@/lib/engines/collections";

/** Of one ignored file or folder. It is copied for every checkout. */
const MOST_BYTES = 2 ** 30;

interface Entry {
  path: string;
  isFile: boolean;
}

async function isInsideCheckout(bench: Workbench, path: string, link: string): Promise<boolean> {
  const target = await readlink(link);
  return !target.startsWith("/") && (await bench.locate(join(dirname(path), target))) !== null;
}

/** Makes this path of the checkout what it is in the user's copy, which may be gone. */
export async function copyPath(bench: Workbench, cwd: string, path: string): Promise<void> {
  const parent = await bench.locate(dirname(path));
  if (!parent) return;
  const [source, target] = [join(cwd, path), join(parent, basename(path))];
  const stats = await lstat(source).catch(() => null);
  await rm(target, { force: true, recursive: true }).catch(() => {});
  // A link could lead a command back into the user's files.
  const isSafe = stats?.isFile() || (stats?.isSymbolicLink() && (await isInsideCheckout(bench, path, source)));
  if (isSafe) await cp(source, target, { verbatimSymlinks: true });
}

/** All but the folders under a path, and nothing if they come to too much. */
async function entriesUnder(cwd: string, top: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  let bytes = 0;
  async function visit(path: string): Promise<void> {
    const place = join(cwd, path);
    const stats = await lstat(place).catch(() => null);
    bytes += stats?.size ?? 0;
    if (!stats || bytes > MOST_BYTES || basename(path) === ".git") return;
    if (!stats.isDirectory()) entries.push({ path, isFile: stats.isFile() });
    // A virtual environment's scripts name its own place, so an install in a copy would change the original.
    else if (!existsSync(join(place, "pyvenv.cfg")))
      await Promise.all((await readdir(place).catch(() => [])).map((name) => visit(`${path}/${name}`)));
  }
  await visit(top);
  return bytes > MOST_BYTES ? [] : entries;
}

/** What git ignores and a run may still need, such as `.env` and `node_modules`. What cannot be read is left out. */
export async function copyIgnored(bench: Workbench, cwd: string, isWanted: (path: string) => boolean): Promise<void> {
  const listed = await git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"], { cwd });
  for (const top of listed.split("\0").filter(Boolean)) {
    const entries = (await entriesUnder(cwd, top.replace(/\/$/, ""))).filter(({ path }) => isWanted(path));
    for (const [folder, own] of groupBy(entries, ({ path }) => dirname(path))) {
      const parent = await bench.locate(folder);
      if (!parent) continue;
      await mkdir(parent, { recursive: true });
      const copy = ({ path, isFile }: Entry): Promise<void> =>
        isFile
          ? copyFile(
              join(cwd, path),
              join(parent, basename(path)),
              constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL,
            )
          : copyPath(bench, cwd, path);
      await Promise.allSettled(own.map(copy));
    }
  }
}
