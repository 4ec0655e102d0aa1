import { lstat, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { resolveInside } from "@/lib/adapters/commands/confine";
import { confined } from "@/lib/engines/verification/steps/evidence-paths";
import { plural } from "@/lib/formats/text";

interface Source {
  root: string;
  /** A file or a folder, which need not be there. */
  path: string;
  keptAs: string;
}

interface Collection {
  files: { path: string; content: Buffer }[];
  /** A line for the transcript, if a limit was reached. */
  leftOut: string[];
}

const MOST_FILES = 100;
const MOST_MB = 50;

/** The files that were written since a moment. Empty and hidden ones prove nothing, and a link may lead to anything. */
export async function collectFiles(sources: Source[], since: number): Promise<Collection> {
  const files: Collection["files"] = [];
  let room = MOST_MB * 1024 * 1024;
  let passedOver = 0;

  async function visit(place: string, path: string): Promise<void> {
    const entry = await lstat(place).catch(() => null);
    if (entry?.isDirectory())
      for (const name of (await readdir(place).catch(() => [])).sort())
        if (!name.startsWith(".")) await visit(join(place, name), `${path}/${name}`);
    if (!entry?.isFile() || entry.size === 0 || entry.ctimeMs < since) return;
    const fits = files.length < MOST_FILES && entry.size <= room && confined(path) !== null;
    const content = fits ? await readFile(place).catch(() => null) : null;
    if (!content?.length) passedOver++;
    else {
      files.push({ path, content });
      room -= content.length;
    }
  }

  for (const { root, path, keptAs } of sources) {
    const place = await resolveInside(root, path);
    if (place) await visit(place, keptAs);
  }
  const limits = `The limits are ${MOST_FILES} files and ${MOST_MB} MB.`;
  return { files, leftOut: passedOver > 0 ? [`${plural(passedOver, "file")} could not be kept. ${limits}`] : [] };
}
