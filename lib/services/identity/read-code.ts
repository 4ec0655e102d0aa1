import { LRUCache } from "lru-cache";
import type { FileEntry } from "@/lib/adapters/files/source";
import { readBlobs } from "@/lib/adapters/git/blobs";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { type ChangingCommit, listAllFiles } from "@/lib/adapters/git/file-changes";
import { parseTestFile } from "@/lib/adapters/test-parser";
import type { Code } from "@/lib/engines/identity/locate";
import { type FileChange, type FileVersion, type Moves, movesIn } from "@/lib/engines/identity/moves";
import { folderOf } from "@/lib/formats/file-paths";
import type { Parsed, Problem } from "@/lib/formats/problem";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import type { TestFile } from "@/lib/formats/test-code/model";
import { decodeText } from "@/lib/formats/text";

/** Work for the engine thread, which may turn to something else wherever it yields. */
export type Steps<Result> = AsyncGenerator<void, Result>;

const FILES_PER_READ = 200;
const MOST_TESTS_KEPT = 200_000;

const models = new LRUCache<string, Parsed<TestFile>>({
  maxSize: MOST_TESTS_KEPT,
  sizeCalculation: (parsed) => 2 + (parsed.ok ? parsed.value.tests.length : 0),
});
const movesByCommit = new LRUCache<string, Moves>({
  maxSize: MOST_TESTS_KEPT,
  sizeCalculation: ({ departures }) => departures.reduce((sum, { successors }) => sum + successors.length, 1),
});

/** The extension picks the grammar. */
const keyOf = ({ path, blob }: FileEntry): string => blob + path.slice(path.lastIndexOf("."));

async function readTexts(gitDir: string, entries: FileEntry[]): Promise<string[]> {
  const texts: string[] = [];
  const ids = entries.map(({ blob }) => blob);
  // A file that git cannot hand over is far too large to be parsed, so it stands as one that is no code.
  await readBlobs(gitDir, ids, (_, content) => texts.push("obstacle" in content ? "\0(" : decodeText(content).text));
  return texts;
}

async function modelOf(entry: FileEntry, text: string): Promise<Parsed<TestFile>> {
  const parsed = models.get(keyOf(entry)) ?? (await parseTestFile(entry.path, text));
  models.set(keyOf(entry), parsed);
  return parsed;
}

/** Returns a function that gives the import path of the Go package that a file is in. */
async function goPackagesOf(gitDir: string, files: FileEntry[]): Promise<(path: string) => string> {
  const manifests = files.filter(({ path }) => `/${path}`.endsWith("/go.mod"));
  const texts = await readTexts(gitDir, manifests);
  const modules = new Map(
    manifests.map(({ path }, at) => [folderOf(path), /^module\s+"?([^\s"]+)/m.exec(texts[at] ?? "")?.[1]]),
  );
  return (path) => {
    const folder = folderOf(path);
    let root = folder;
    while (root && !modules.has(root)) root = folderOf(root);
    const module = modules.get(root);
    return module ? [module, ...folder.slice(root.length).split("/")].filter(Boolean).join("/") : "";
  };
}

/** Every test file of a commit. Only blobs that the thread has not seen are read. */
export async function* readCode(ref: CommitRef): Steps<Code & { problems: Problem[] }> {
  const files = await listAllFiles(ref);
  const entries = files.filter(({ path }) => testLanguageOf(path));
  const parsed = new Map(entries.map((entry) => [entry, models.get(keyOf(entry))]));
  const unseen = entries.filter((entry) => !parsed.get(entry));
  for (let start = 0; start < unseen.length; start += FILES_PER_READ) {
    const batch = unseen.slice(start, start + FILES_PER_READ);
    const texts = await readTexts(ref.gitDir, batch);
    for (const [at, entry] of batch.entries()) {
      parsed.set(entry, await modelOf(entry, texts[at] as string));
      yield;
    }
  }
  const goPackageOf = await goPackagesOf(ref.gitDir, files);
  const namespaceOf: Code["namespaceOf"] = ({ path, model }) =>
    model.language === "go" ? goPackageOf(path) : model.namespace;
  const problems = [...parsed].flatMap(([{ path }, file]) =>
    file?.ok === false ? file.problems.map((problem) => ({ file: path, ...problem })) : [],
  );
  return {
    sources: [...parsed].flatMap(([{ path }, file]) =>
      file?.ok ? { path, model: file.value, namespace: namespaceOf({ path, model: file.value }) } : [],
    ),
    unreadable: new Set(problems.map(({ file }) => file)),
    namespaceOf,
    problems,
  };
}

/** A file that does not parse on either side of the commit says nothing about its tests. */
export async function* readMoves(gitDir: string, { commit, files }: ChangingCommit): Steps<Moves> {
  const known = movesByCommit.get(commit);
  if (known) return known;
  const entries = files
    .flatMap(({ before, after }) => [before ?? [], after ?? []].flat())
    .filter(({ path }) => testLanguageOf(path));
  const texts = await readTexts(gitDir, entries);
  const versions = new Map<FileEntry | null, FileVersion | "unreadable">();
  for (const [at, entry] of entries.entries()) {
    const text = texts[at] as string;
    const parsed = await modelOf(entry, text);
    versions.set(entry, parsed.ok ? { path: entry.path, text, model: parsed.value } : "unreadable");
    yield;
  }
  const changes = files.flatMap((file): FileChange | [] => {
    const [before = null, after = null] = [versions.get(file.before), versions.get(file.after)];
    return before === "unreadable" || after === "unreadable" ? [] : { before, after };
  });
  const moves = movesIn(changes);
  movesByCommit.set(commit, moves);
  return moves;
}
