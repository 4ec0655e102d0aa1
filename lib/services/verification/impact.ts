import type { FileEntry } from "@/lib/adapters/files/source";
import { type CommitRef, commitSource } from "@/lib/adapters/git/commit-source";
import { type ChangedFile, listSizedFiles } from "@/lib/adapters/git/file-changes";
import { listChangedFiles } from "@/lib/adapters/git/range";
import { parseCode } from "@/lib/adapters/test-parser";
import { hasImports, importFinder } from "@/lib/engines/checks/imports";
import { unique } from "@/lib/engines/collections";
import {
  type CodeShape,
  type Depth,
  depthOfChange,
  languageOfSource,
  shapeOf,
} from "@/lib/engines/verification/code-shape";
import { type ImpactFacts, impactOf } from "@/lib/engines/verification/impact";
import type { CycleState, Impact } from "@/lib/engines/verification/model";
import type { Rewrite } from "@/lib/engines/verification/new-behaviour";
import { decodeText } from "@/lib/formats/text";

const MOST_BYTES = 512 * 1024;
const MOST_FILES_COMPARED = 200;
const VENDORED = /(?:^|\/)(?:node_modules|vendor|third_party)\//;

async function readImports(ref: CommitRef, gone: string[]): Promise<ImpactFacts["imports"]> {
  const entries = (await listSizedFiles(ref)).filter(({ path }) => !VENDORED.test(path));
  // What still imports a deleted file is affected most of all.
  const importsOf = importFinder(unique([...entries.map(({ path }) => path), ...gone]));
  const imports: ImpactFacts["imports"] = new Map();
  const sources = entries.filter(({ path, bytes }) => hasImports(path) && bytes <= MOST_BYTES);
  await commitSource(ref).read(sources, ({ path }, content) => {
    if (!("obstacle" in content)) imports.set(path, importsOf(path, decodeText(content).text));
  });
  return imports;
}

async function readShape(ref: CommitRef, entry: FileEntry): Promise<CodeShape | null> {
  let text: string | undefined;
  await commitSource(ref).read([entry], (_, content) => {
    if (!("obstacle" in content) && content.length <= MOST_BYTES) text = decodeText(content).text;
  });
  const parsed = text === undefined ? null : await parseCode(entry.path, text, languageOfSource(entry.path), shapeOf);
  return parsed?.ok ? parsed.value : null;
}

async function rewriteOf(ref: CommitRef, { before, after }: ChangedFile): Promise<Rewrite | null> {
  const file = (after ?? before)?.path ?? "";
  if (!languageOfSource(file)) return null;
  const [old, now] = await Promise.all([before, after].map((entry) => (entry ? readShape(ref, entry) : [])));
  return old && now ? { file, before: old, after: now } : null;
}

const isEdit = ({ before, after }: ChangedFile): boolean =>
  before?.path === after?.path && before?.blob !== after?.blob;

/** What the change affects, what no test reaches, and whether it is inert. It reads commits and runs nothing. */
export async function assessImpact(
  gitDir: string,
  { request, base, head, changedFiles }: Pick<CycleState, "request" | "base" | "head" | "changedFiles">,
): Promise<Impact> {
  const ref = { gitDir, commit: head };
  const edits = base ? await listChangedFiles({ gitDir, base, head }) : [];
  const depths = new Map<string, Depth>([...changedFiles, ...request.changedFiles].map((file) => [file, "code"]));
  const rewrites: Rewrite[] = [];
  for (const [at, edit] of edits.entries()) {
    const rewrite = at < MOST_FILES_COMPARED ? await rewriteOf(ref, edit) : null;
    if (rewrite) rewrites.push(rewrite);
    const depth = rewrite && isEdit(edit) ? depthOfChange(rewrite.before, rewrite.after) : "code";
    for (const entry of [edit.before, edit.after]) if (entry) depths.set(entry.path, depth);
  }
  const changes = [...depths].map(([file, depth]) => ({ file, depth }));
  return impactOf(request, { changes, rewrites, imports: await readImports(ref, [...depths.keys()]) });
}
