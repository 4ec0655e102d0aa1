import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { listSizedFiles, type SizedFile } from "@/lib/adapters/git/file-changes";
import { groupBy } from "@/lib/engines/collections";
import { fingerprint } from "@/lib/engines/fingerprint";
import { folderOf } from "@/lib/formats/file-paths";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import manifest from "@/package.json";

/** Test files of one folder. They are studied together, which bounds the engine thread's turn and its memory. */
export interface Batch {
  paths: string[];
  /** Files that may come to matter to them with no import changing. */
  neighbours: string[];
}

export interface Batching {
  batches: Batch[];
  blobs: Map<string, string>;
}

const MOST_BYTES = 400_000;
const MOST_FILES = 100;

function split(files: SizedFile[]): string[][] {
  const parts: { paths: string[]; bytes: number }[] = [];
  for (const { path, bytes } of files) {
    const last = parts.at(-1);
    if (last && last.bytes + bytes <= MOST_BYTES && last.paths.length < MOST_FILES) {
      last.paths.push(path);
      last.bytes += bytes;
    } else parts.push({ paths: [path], bytes });
  }
  return parts.map(({ paths }) => paths);
}

/** pytest takes fixtures from these, whether or not they exist yet. */
const conftestsOver = (folder: string): string[] =>
  folder ? [`${folder}/conftest.py`, ...conftestsOver(folderOf(folder))] : ["conftest.py"];

export function batchesOf(files: SizedFile[]): Batching {
  const folders = groupBy(
    files.filter(({ path }) => testLanguageOf(path)),
    ({ path }) => folderOf(path),
  );
  return {
    batches: [...folders].flatMap(([folder, own]) =>
      split(own).map((paths) => ({
        paths,
        neighbours: paths.some((path) => path.endsWith(".py")) ? conftestsOver(folder) : [],
      })),
    ),
    blobs: new Map(files.map(({ path, blob }) => [path, blob])),
  };
}

/** Runs on the engine thread. */
export const listBatches = async (ref: CommitRef): Promise<Batching> => batchesOf(await listSizedFiles(ref));

/** A new release may have new rules, so it studies everything again. */
export const RULES_VERSION: string = manifest.version;

export const digestOf = ({ paths, neighbours }: Batch, uses: string[], blobs: Batching["blobs"]): string =>
  fingerprint(
    RULES_VERSION,
    [...paths, ...neighbours, ...uses].map((path) => blobs.get(path)),
  );
