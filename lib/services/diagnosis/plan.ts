import { posix } from "node:path";
import { type CommitRef, readFiles } from "@/lib/adapters/git/commit-source";
import { listFilesWith, listPaths } from "@/lib/adapters/git/search";
import { type Detection, detectRunner, RUNNERS, type Surroundings } from "@/lib/engines/diagnosis/detect";
import { isTestFile, namedFiles, telltaleOf } from "@/lib/engines/diagnosis/locate";
import type { Subject } from "@/lib/engines/diagnosis/runners/runner";
import type { KnownTest } from "@/lib/engines/health/history";
import { folderOf, foldersAbove } from "@/lib/formats/file-paths";
import { decodeText } from "@/lib/formats/text";
import type { CommandSettings } from "../commands/settings";
import { ServiceError } from "../errors";

/** How to run one test on one commit. */
export interface TestPlan extends Detection {
  subject: Subject;
}

interface Located {
  test: KnownTest;
  file: string;
  source: string;
}

const MOST_FILES_READ = 200;

export async function textsOf(ref: CommitRef, paths: string[]): Promise<[path: string, text: string][]> {
  return [...(await readFiles(ref, paths))].map(([path, bytes]) => [path, decodeText(bytes).text]);
}

/** A file that spells the title out wins. A title made from parameters is in none, so then the one named file has to do. */
async function locate(ref: CommitRef, names: KnownTest[], paths: string[]): Promise<Located | null> {
  let fallback: Located | null = null;
  for (const test of names) {
    const named = namedFiles(test, paths);
    const needle = test.suite[1] && /^(?:Test|Example|Fuzz)\w*$/.test(test.suite[1]) ? test.suite[1] : test.title;
    const files = named.length > 0 ? named : (await listFilesWith(ref, needle)).filter(isTestFile);
    const texts = await textsOf(ref, files.slice(0, MOST_FILES_READ));
    const candidates = texts.map(([file, source]) => ({ test, file, source }));
    const titled = candidates.filter(({ file, source }) => telltaleOf(test, file).test(source));
    const inSuite = titled.filter(({ source }) => test.suite.every((name) => source.includes(name)));
    const [only, other] = inSuite.length > 0 ? inSuite : titled;
    if (only && other)
      throw new ServiceError(
        "blocked",
        `Both ${only.file} and ${other.file} have a test of this name, and its reports do not say which it is.`,
      );
    if (only) return only;
    if (named.length === 1) fallback ??= candidates[0] ?? null;
  }
  return fallback;
}

/** The text of each package.json above the files, by folder. */
export async function manifestsAbove(ref: CommitRef, files: string[], paths: string[]): Promise<Map<string, string>> {
  const wanted = new Set(files.flatMap(foldersAbove).map((folder) => posix.join(folder, "package.json")));
  const texts = await textsOf(
    ref,
    paths.filter((path) => wanted.has(path)),
  );
  return new Map(texts.map(([path, text]) => [folderOf(path), text]));
}

/** An admin's command is written for the working folder, and no project is looked for above that folder. */
export function detectFor(
  surroundings: Omit<Surroundings, "testCommands">,
  settings: CommandSettings,
): Detection | null {
  const detection = detectRunner({ ...surroundings, testCommands: settings.testCommand });
  if (!detection) return null;
  const isInside = foldersAbove(surroundings.file).includes(settings.folder);
  const isAbove = detection.folder.length < settings.folder.length;
  return isInside && (detection.command || isAbove) ? { ...detection, folder: settings.folder } : detection;
}

/** `names` are the test's present name and its former ones. Null if the commit does not have it. */
export async function planAt(ref: CommitRef, names: KnownTest[], settings: CommandSettings): Promise<TestPlan | null> {
  const paths = await listPaths(ref);
  const located = await locate(ref, names, paths);
  if (!located) return null;
  const { test, file, source } = located;
  const manifests = await manifestsAbove(ref, [file], paths);
  const detection = detectFor({ file, source, paths, manifests }, settings);
  if (!detection) {
    const known = RUNNERS.map(({ name }) => name).join(", ");
    const advice = `It knows ${known}. An admin can name one in a test command, in Settings → Commands.`;
    throw new ServiceError("blocked", `Winnow cannot tell what runs ${file}. ${advice}`);
  }
  const subject = { ...test, source, file: posix.relative(`/${detection.folder}`, `/${file}`) };
  return { ...detection, subject };
}
