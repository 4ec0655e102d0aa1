import { isUtf8 } from "node:buffer";
import { mkdir, realpath, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { resolveInside } from "@/lib/adapters/commands/confine";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import type { EvidenceFile } from "@/lib/engines/verification/model";
import { binaryTypeOf, claimPath, confined, evidencePlaces } from "@/lib/engines/verification/steps/evidence-paths";
import { clip } from "@/lib/engines/verification/steps/transcript";
import { collectFiles } from "./collect";

/** Stores one file, in place of any at that path. The content is never empty, and its secrets are hidden. */
export type KeepEvidence = (file: EvidenceFile, content: Buffer) => Promise<void>;

/** A scenario will do. */
export interface Subject {
  id: string;
  evidencePath: string | null;
}

/** The evidence of one subject, while it is gathered. */
export interface Recording {
  /** Where its commands may leave files. */
  folder: string;
  write(...parts: string[]): void;
  /** The transcript comes first. */
  keep(): Promise<EvidenceFile[]>;
}

export interface RecorderOptions {
  round: number;
  keepEvidence: KeepEvidence;
  /** What the cycle has kept already, which is never written over. */
  earlier?: EvidenceFile[];
}

export function evidenceInFolder(folder: string): KeepEvidence {
  return async ({ path }, content) => {
    await mkdir(folder, { recursive: true });
    const place = await resolveInside(await realpath(folder), path);
    if (!place) throw new Error(`The evidence path "${path}" leads out of ${folder}.`);
    await mkdir(dirname(place), { recursive: true });
    await writeFile(place, content);
  };
}

/** Returns the means to open a recording. No two files of one recorder get the same path. */
export function recorder(
  bench: Workbench,
  { round, keepEvidence, earlier = [] }: RecorderOptions,
): (subject: Subject) => Promise<Recording> {
  const taken = new Set(earlier.map(({ path }) => path.toLowerCase()));

  async function keepFile(of: string, wanted: string, bytes: Buffer): Promise<EvidenceFile> {
    const mediaType = isUtf8(bytes) ? "text/plain" : (binaryTypeOf(wanted) ?? "application/octet-stream");
    const content = mediaType === "text/plain" ? Buffer.from(bench.hide(bytes.toString())) : bytes;
    const file = { path: claimPath(wanted, taken), of, round, mediaType, bytes: content.length };
    await keepEvidence(file, content);
    return file;
  }

  return async ({ id, evidencePath }) => {
    const folder = join(bench.exchange, `evidence-${crypto.randomUUID()}`);
    await mkdir(folder);
    // By the clock of the disk, which lags behind that of the process.
    const since = (await stat(folder)).ctimeMs;
    const lines = [`${id}, round ${round}`];
    const places = evidencePlaces(id, evidencePath, round);
    if (evidencePath && !places.requested)
      lines.push(`The path ${evidencePath} leads out of the output folder or is Winnow's own, so it is not used.`);
    return {
      folder,
      write: (...parts) => void lines.push("", ...parts.filter(Boolean).map((part) => clip(bench.hide(part)))),
      async keep() {
        const named = evidencePath && confined(evidencePath);
        const sources = [{ root: bench.exchange, path: folder, keptAs: places.folder }];
        if (named && places.requested) sources.push({ root: bench.repository, path: named, keptAs: places.requested });
        const { files, leftOut } = await collectFiles(sources, since);
        const kept: EvidenceFile[] = [];
        for (const { path, content } of files) kept.push(await keepFile(id, path, content));
        const isOccupied = files.some(({ path }) => `${path}/`.startsWith(`${places.transcript}/`));
        const text = [...lines, ...leftOut, ""].join("\n");
        return [await keepFile(id, isOccupied ? places.fallback : places.transcript, Buffer.from(text)), ...kept];
      },
    };
  };
}
