import { chmod, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import { type FileWrite, isSameContent } from "@/lib/adapters/git/commit";

async function placeOf(bench: Workbench, path: string): Promise<string> {
  const place = await bench.locate(path);
  if (place !== `${bench.repository}/${path}`) throw new Error(`${path} is behind a link, so it cannot be edited.`);
  return place;
}

/** Lays a change over the checkout. Deletions go first, since a file may give way to a folder or a folder to a file. */
export async function writeFiles(bench: Workbench, files: FileWrite[]): Promise<void> {
  for (const { path, content, isExecutable } of files.toSorted((a, b) => Number(!!a.content) - Number(!!b.content))) {
    const place = await placeOf(bench, path);
    if (!content || isExecutable !== undefined) await rm(place, { force: true, recursive: true });
    if (!content) continue;
    await mkdir(dirname(place), { recursive: true });
    await writeFile(place, content);
    if (isExecutable) await chmod(place, 0o755);
  }
}

/** The first of the files that the checkout no longer has, as when a formatter has run over it. */
export async function alteredFile(bench: Workbench, files: FileWrite[]): Promise<string | null> {
  for (const { path, content } of files) {
    const found = await readFile(await placeOf(bench, path)).catch(() => null);
    if (!isSameContent(found, content)) return path;
  }
  return null;
}
