import { type FSWatcher, watch } from "node:fs";
import { readFile } from "node:fs/promises";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import type { Moment, WrittenFile } from "@/lib/engines/verification/probes/model";
import { rootsOf, survey } from "./survey";

const MOST_FOLDERS = 200;
const MOST_FILES = 50;
const MOST_BYTES = 16 * 1024 * 1024;

/** Those that changed last come first, as the likeliest to hold a store. */
async function foldersOf(bench: Workbench): Promise<string[]> {
  const roots = await rootsOf(bench);
  const inner = [...(await survey(roots))]
    .filter(([, stats]) => stats.isDirectory())
    .sort(([, left], [, right]) => right.ctimeMs - left.ctimeMs);
  return [...roots, ...inner.slice(0, MOST_FOLDERS).map(([place]) => place)];
}

/** Gives the work a function that starts the clock, and resolves at the moment. */
export async function withMoment<T>(
  bench: Workbench,
  { afterMs, atFirstWrite }: Moment,
  work: (reached: () => Promise<unknown>) => Promise<T>,
): Promise<T> {
  const folders = atFirstWrite ? await foldersOf(bench) : [];
  const early = new AbortController();
  const watchers = folders.flatMap((folder): FSWatcher[] => {
    try {
      return [watch(folder, (_, name) => name?.endsWith(".log") || early.abort()).on("error", () => {})];
    } catch {
      // The folder has gone, or the system allows no more watchers. The clock still runs.
      return [];
    }
  });
  try {
    return await work(() => sleep(afterMs, undefined, { signal: early.signal }).catch(() => {}));
  } finally {
    early.abort();
    for (const watcher of watchers) watcher.close();
  }
}

export async function filesWrittenBy(bench: Workbench, work: () => Promise<void>): Promise<WrittenFile[]> {
  const roots = await rootsOf(bench, [".", "../home"]);
  const before = await survey(roots);
  await work();
  const written = [...(await survey(roots))].filter(
    ([place, stats]) => stats.isFile() && stats.size <= MOST_BYTES && stats.ctimeMs !== before.get(place)?.ctimeMs,
  );
  return Promise.all(
    written.slice(0, MOST_FILES).map(async ([place]) => ({
      path: relative(roots[0] ?? bench.repository, place),
      text: await readFile(place, "latin1").catch(() => ""),
    })),
  );
}
