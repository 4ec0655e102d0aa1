import type { Stats } from "node:fs";
import { lstat, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Workbench } from "@/lib/adapters/commands/workbench";

/** Large, and no place for an application's records. */
const PASSED_OVER = new Set([".git", "node_modules", ".venv", "venv", "vendor", "target", ".next", ".cache", ".npm"]);
const MOST_BYTES = 64 * 1024 * 1024;

/** Parents come before what they hold. No link is followed. */
async function survey(folders: string[], found = new Map<string, Stats>()): Promise<Map<string, Stats>> {
  for (const folder of folders) {
    const names = (await readdir(folder).catch(() => [])).filter((name) => !PASSED_OVER.has(name));
    const entries = await Promise.all(
      names.map(async (name) => [join(folder, name), await lstat(join(folder, name)).catch(() => null)] as const),
    );
    for (const [place, stats] of entries) if (stats) found.set(place, stats);
    await survey(
      entries.flatMap(([place, stats]) => (stats?.isDirectory() ? [place] : [])),
      found,
    );
  }
  return found;
}

const kindOf = (stats: Stats | undefined): number | undefined => stats && stats.mode >> 12;

/** Notes what the checkout, the home folder and the temporary folder hold. Resolves to a function that puts it back. */
export async function takeSnapshot(bench: Workbench): Promise<() => Promise<void>> {
  const roots = async (): Promise<string[]> =>
    (await Promise.all([".", "../home", "../tmp"].map(bench.locate))).filter((place) => place !== null);
  const before = await survey(await roots());
  const contents = new Map<string, Buffer>();
  let room = MOST_BYTES;
  // What was written last is likeliest to be a store.
  for (const [place, stats] of [...before].sort(([, left], [, right]) => right.ctimeMs - left.ctimeMs)) {
    const content = stats.isFile() && stats.size <= room ? await readFile(place).catch(() => null) : null;
    if (content) contents.set(place, content);
    room -= content?.length ?? 0;
  }

  return async () => {
    const now = await survey(await roots());
    for (const [place, stats] of now) {
      if (kindOf(stats) !== kindOf(before.get(place))) await rm(place, { recursive: true, force: true });
    }
    for (const [place, stats] of before) {
      const content = contents.get(place);
      if (now.get(place)?.ctimeMs === stats.ctimeMs || (await bench.locate(place)) !== place) continue;
      if (stats.isDirectory()) await mkdir(place, { recursive: true });
      if (!content) continue;
      await rm(place, { force: true });
      await writeFile(place, content, { mode: stats.mode });
    }
  };
}
