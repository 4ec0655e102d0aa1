import type { Stats } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Workbench } from "@/lib/adapters/commands/workbench";

/** Large, and no place for an application's records. */
const PASSED_OVER = new Set([".git", "node_modules", ".venv", "venv", "vendor", "target", ".next", ".cache", ".npm"]);

/** Parents come before what they hold. No link is followed. */
export async function survey(folders: string[], found = new Map<string, Stats>()): Promise<Map<string, Stats>> {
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

/** Where an application may keep its records: by default the checkout, the home folder and the temporary folder. */
export const rootsOf = async (bench: Workbench, paths = [".", "../home", "../tmp"]): Promise<string[]> =>
  (await Promise.all(paths.map(bench.locate))).filter((place) => place !== null);
