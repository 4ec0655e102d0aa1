import type { Stats } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import { rootsOf, survey } from "./survey";

const MOST_BYTES = 64 * 1024 * 1024;

const kindOf = (stats: Stats | undefined): number | undefined => stats && stats.mode >> 12;

/** Notes what the checkout, the home folder and the temporary folder hold. Resolves to a function that puts it back. */
export async function takeSnapshot(bench: Workbench): Promise<() => Promise<void>> {
  const before = await survey(await rootsOf(bench));
  const contents = new Map<string, Buffer>();
  let room = MOST_BYTES;
  // What was written last is likeliest to be a store.
  for (const [place, stats] of [...before].sort(([, left], [, right]) => right.ctimeMs - left.ctimeMs)) {
    const content = stats.isFile() && stats.size <= room ? await readFile(place).catch(() => null) : null;
    if (content) contents.set(place, content);
    room -= content?.length ?? 0;
  }

  return async () => {
    const now = await survey(await rootsOf(bench));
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
