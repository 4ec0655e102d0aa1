import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";
import { type QuarantineList, quarantineList } from "@/lib/formats/quarantine-list";
import type { ServerOptions } from "./api-client";

const cachedList = z.object({ fetched_at: z.iso.datetime(), list: quarantineList });
export type CachedList = z.infer<typeof cachedList>;

/** Without the server, only the token can say which workspace is meant. */
export function cachePath({ server, token = "", cache }: ServerOptions & { cache?: string }): string {
  const folder = cache || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "winnow");
  const key = createHash("sha256").update(`${server}\0${token.trim()}`).digest("hex").slice(0, 32);
  return join(folder, `quarantine-${key}.json`);
}

/** A damaged file is as good as none. */
export function readCachedList(path: string): Promise<CachedList | null> {
  return readFile(path, "utf8")
    .then((text) => cachedList.parse(JSON.parse(text)))
    .catch(() => null);
}

/** By a rename, since several jobs may share the folder. */
export async function writeCachedList(path: string, list: QuarantineList, fetchedAt: Date): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, JSON.stringify({ fetched_at: fetchedAt, list }));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
