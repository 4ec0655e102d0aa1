import { readTestReference, type TestReference } from "@/lib/formats/task-plan/references";
import { plural } from "@/lib/formats/text";
import { memoize } from "../../collections";
import { meantBy, nearestIs } from "./outcome";
import { indexOfPaths } from "./paths";
import type { CoveringFile, Survey, SurveyedTest } from "./survey";

/** `cause` follows "but". A `doubt` is about a reference that resolves only to its file. */
export type Resolution = { cause: string; hint?: string; instead?: string } | { doubt: string | null };

const SURE = { doubt: null };

const filesOf = memoize((survey: Survey) => new Map(survey.coveringFiles.map((file) => [file.path, file])));

/** Runners join a suite and a title in many ways, and Go writes a space as an underscore. */
const nameKey = (name: string): string =>
  name
    .replace(/::|[›>/#._]|\(\)$/g, " ")
    .replace(/\s+/g, " ")
    .trim();

function fitsPattern(name: string, [first = "", ...rest]: string[]): boolean {
  if (!name.startsWith(first) || !name.endsWith(rest.at(-1) ?? "")) return false;
  let at = first.length;
  for (const part of rest) {
    at = name.indexOf(part, at);
    if (at === -1) return false;
    at += part.length;
  }
  // A title that is all holes would fit any name.
  return /\p{L}/u.test(first + rest.join(""));
}

/** By its title, with any of the suites around it, or by a suite alone. */
function isNamed({ suite, title, displayName, pattern }: SurveyedTest, written: string): boolean {
  const names = [written, written.replace(/^(["'`])(.*)\1$/, "$2"), written.replace(/\[.*\]$/, "")].map(nameKey);
  const parts = [...suite, title];
  const runs = parts.flatMap((_, start) => parts.slice(start).map((_, more) => parts.slice(start, start + more + 1)));
  if ([...runs.map((run) => run.join(" ")), displayName ?? title].some((name) => names.includes(nameKey(name))))
    return true;
  return pattern !== null && fitsPattern(written.split(/::| [›>] /).at(-1) ?? written, pattern);
}

const unlessSkipped = (tests: SurveyedTest[]): Resolution =>
  tests.every(({ isSkipped }) => isSkipped)
    ? { cause: tests.length > 1 ? "those tests are all skipped" : "that test is skipped" }
    : SURE;

function resolveName({ path, tests, mentioned }: CoveringFile, name: string): Resolution {
  const named = tests?.filter((test) => isNamed(test, name)) ?? [];
  if (named.length > 0) return unlessSkipped(named);
  if (mentioned.includes(name))
    return { doubt: "Winnow found that name only in the file's text, not as a test's title" };
  const titles = (tests ?? []).filter(({ isSkipped }) => !isSkipped).map(({ title }) => title);
  const meant = meantBy(name, titles) ?? titles.find((title) => name && title.includes(name));
  const cause = `${path} has no test of that name`;
  return meant ? { cause, hint: nearestIs(`"${meant}"`), instead: `${path}::${meant}` } : { cause };
}

function resolveLine({ path, tests, lineCount }: CoveringFile, line: number): Resolution {
  if (line < 1 || line > lineCount) return { cause: `${path} has ${plural(lineCount, "line")}` };
  if (!tests) return SURE;
  const innermost = tests.findLast((test) => test.line <= line && line <= test.lastLine);
  const resolution = unlessSkipped(innermost ? [innermost] : tests);
  return innermost || "cause" in resolution ? resolution : { doubt: "that line is in no test" };
}

/** The file that a reference is about. A glob stands for the first file that it matches. */
export function coveringPath({ path }: TestReference, paths: string[]): string | null {
  const index = indexOfPaths(paths);
  return index.isFile(path) ? path : index.firstMatch(path);
}

/** Several references are on a line each. */
export const referencesIn = (coveredBy: string): string[] => coveredBy.split("\n").filter(Boolean);

export function resolveCoveredBy(written: string, survey: Survey): Resolution {
  const reference = readTestReference(written);
  const { path, line, name } = reference;
  const found = coveringPath(reference, survey.paths);
  if (!found) {
    const paths = indexOfPaths(survey.paths);
    if (paths.isFolder(path)) return { cause: "that is a folder, not a test" };
    const nearest = paths.nearest(path);
    const cause = `${path} does not exist`;
    return { cause, ...(nearest && { hint: nearestIs(nearest), instead: written.replace(path, () => nearest) }) };
  }
  const file = filesOf(survey).get(found);
  if (!file) return { cause: `${found} cannot be read` };
  if (!file.looksLikeTests) return { cause: `${found} is not a test file` };
  if (name !== null) return resolveName(file, name);
  if (line !== null) return resolveLine(file, line);
  return file.tests ? unlessSkipped(file.tests) : { doubt: "Winnow finds no test that it can read in that file" };
}
