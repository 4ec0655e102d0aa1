import { createReadStream } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { readFiles } from "@/lib/adapters/git/commit-source";
import type { LocalCommit } from "@/lib/adapters/git/local";
import { messageOf } from "@/lib/formats/problem";
import { plainPath } from "@/lib/formats/task-plan/references";
import { decodeText } from "@/lib/formats/text";
import { ServiceError } from "../errors";
import { readAtMost } from "../read-at-most";
import type { Document } from "./survey-documents";

/** Room for the longest plan in any encoding. */
const MOST_MEGABYTES = 8;

async function readText(name: string, chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const bytes = await readAtMost(chunks, MOST_MEGABYTES, "The file").catch((error) => {
    throw new ServiceError("invalid", `${name}: ${messageOf(error)}`);
  });
  return decodeText(bytes).text;
}

/** Plans and specs on this machine. One inside the repository goes by its path there, and any other by its absolute path. */
export class LocalDocuments {
  readonly root: string;

  constructor(private readonly local: LocalCommit) {
    this.root = resolve(local.folder, local.prefix.replace(/[^/]+/g, ".."));
  }

  async onDisk(path: string): Promise<Document | null> {
    const file = resolve(this.root, path);
    const stats = await stat(file).catch(() => null);
    if (!stats?.isFile() && !stats?.isFIFO()) return null;
    const text = await readText(path, createReadStream(file));
    const inside = relative(this.root, await realpath(file).catch(() => file)).replaceAll(sep, "/");
    return { path: inside.startsWith("../") || isAbsolute(inside) ? file : inside, text };
  }

  /** A file that a person names: on disk, or else in the repository, which may have no checkout. */
  async named(name: string): Promise<Document & { isOnDisk: boolean }> {
    if (name === "-") return { path: "-", text: await readText(name, process.stdin), isOnDisk: true };
    const path = plainPath(this.local.prefix + name);
    const here = await this.onDisk(resolve(name));
    const committed =
      here || isAbsolute(name) || path.startsWith("..") ? null : (await readFiles(this.local.ref, [path])).get(path);
    if (committed) return { path, text: decodeText(committed).text, isOnDisk: false };
    const document = here ?? (await this.onDisk(resolve(this.local.folder, name)));
    if (document) return { ...document, isOnDisk: true };
    const isFolder = (await stat(name).catch(() => null))?.isDirectory();
    throw new ServiceError("invalid", `${name}: ${isFolder ? "It is a folder." : "There is no such file."}`);
  }
}
