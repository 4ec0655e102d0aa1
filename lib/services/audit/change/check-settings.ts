import { parseCode } from "@/lib/adapters/test-parser";
import type { Change, ChangedFile } from "@/lib/engines/audit/flags/change";
import { kindOfFile } from "@/lib/engines/audit/flags/relaxed-checks/files";
import { folderOf } from "@/lib/formats/file-paths";
import { DEEPEST, isTooDeep, TOO_DEEP } from "@/lib/formats/nesting";
import { type Parsed, type Problem, unreadable } from "@/lib/formats/problem";
import { pythonEntries, scriptEntries } from "@/lib/formats/settings/code";
import { type Entry, entryOf, type SettingsFile } from "@/lib/formats/settings/entry";
import { readEntries } from "@/lib/formats/settings/files";
import { noxEntries } from "@/lib/formats/settings/nox";
import type { Side } from "./sides";
import { readContents } from "./texts";

async function parse(path: string, source: string | null): Promise<Parsed<SettingsFile>> {
  if (source === null) return { ok: false, problems: [{ line: 0, message: "It is binary, or too large to compare." }] };
  const text = source.replace(/\r\n?/g, "\n");
  let entries: Parsed<Entry[]>;
  const readPython = kindOfFile(path) === "nox" ? noxEntries : pythonEntries;
  if (path.endsWith(".py")) entries = await parseCode(path, text, "python", (_, tree) => readPython(tree));
  else if (/\.[cm]?[jt]s$/.test(path))
    entries = await parseCode(path, text, "javascript", (_, tree) => scriptEntries(tree));
  else entries = readEntries(path, text);
  if (!entries.ok) return entries;
  // Each level of settings is an entry, and its list of children.
  if (isTooDeep(entries.value, 2 * DEEPEST + 1)) return unreadable(0, TOO_DEEP);
  return { ok: true, value: { path, text, root: entryOf("", 1, entries.value) } };
}

/** A job that leaves one CI file may still run in another, so when one changes all are read, with the scripts that it calls. */
async function otherCiFiles(head: Side, changed: ChangedFile[]): Promise<SettingsFile[]> {
  const paths = changed.flatMap(({ oldPath, newPath }) => [oldPath ?? [], newPath ?? []].flat());
  if (!paths.some((path) => kindOfFile(path) === "ci")) return [];
  const ci = changed.flatMap(({ newPath, after }) => (newPath && kindOfFile(newPath) === "ci" ? after : [])).join("\n");
  const isCalled = (path: string): boolean =>
    /^(?:manifest|recipes)$/.test(kindOfFile(path) ?? "") && ci.includes(folderOf(path));
  const others = head.entries.filter(
    ({ path }) => (kindOfFile(path) === "ci" || isCalled(path)) && !paths.includes(path),
  );
  const parsed = await Promise.all(
    [...(await readContents(head, others))].map(([path, { text }]) => parse(path, text)),
  );
  return parsed.flatMap((file) => (file.ok ? file.value : []));
}

/** The changed files that say how tests are run. One that cannot be read on a side is left out of both. */
export async function readCheckSettings(
  head: Side,
  changed: ChangedFile[],
): Promise<Change["settings"] & { problems: Problem[] }> {
  const others = await otherCiFiles(head, changed);
  const found = { before: [...others], after: [...others], problems: [] as Problem[] };
  for (const { oldPath, newPath, before, after } of changed) {
    const old = oldPath && kindOfFile(oldPath) ? await parse(oldPath, before) : null;
    const now = newPath && kindOfFile(newPath) ? await parse(newPath, after) : null;
    if (newPath && now && !now.ok) found.problems.push(...now.problems.map((it) => ({ file: newPath, ...it })));
    if (old?.ok === false || now?.ok === false) continue;
    if (old) found.before.push(old.value);
    if (now) found.after.push(now.value);
  }
  return found;
}
