import { folderOf } from "@/lib/formats/file-paths";
import { escapePattern } from "@/lib/formats/text";
import type { KnownTest } from "../health/history";

export const JVM_SOURCE = /\.(?:java|kt|groovy|scala)$/;
const TEST_FILE = /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\/|[._-](?:test|spec)s?\.\w+$|(?:^|\/)test[_.-][^/]+$/;
const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|java|kt|groovy|scala)$/;

const endsWithPath = (path: string, end: string): boolean => `/${path}`.endsWith(`/${end}`);

function reportedFiles({ file, suite }: KnownTest, paths: string[]): string[] {
  if (paths.includes(file)) return [file];
  if (file) {
    // The report's path may start at a package inside the repository, or at the root of a CI machine.
    const inside = paths.filter((path) => endsWithPath(path, file));
    const outside = paths.filter((path) => endsWithPath(file, path)).sort((a, b) => b.length - a.length);
    return inside.length > 0 ? inside : outside.slice(0, 1);
  }
  const owner = suite[0] ?? "";
  const asClass = owner.replaceAll(".", "/");
  const classes = paths.filter((path) => JVM_SOURCE.test(path) && endsWithPath(path.replace(JVM_SOURCE, ""), asClass));
  if (classes.length > 0) return classes;
  // A Go package's path ends with its folder. One at the top of the repository is found by its text instead.
  const inPackage = paths.filter((path) => path.endsWith("_test.go") && endsWithPath(owner, folderOf(path)));
  const longest = Math.max(...inPackage.map((path) => folderOf(path).length));
  return inPackage.filter((path) => folderOf(path).length === longest);
}

/** The files of a commit that may hold the test: where the resolver found it, else where its report points. */
export function namedFiles(test: KnownTest, paths: string[]): string[] {
  return test.place && paths.includes(test.place.file) ? [test.place.file] : reportedFiles(test, paths);
}

export const isTestFile = (path: string): boolean => SOURCE.test(path) && TEST_FILE.test(path);

/** Text that the test's file must have. For a Go subtest it is the parent's function. */
export function telltaleOf({ suite, title }: KnownTest, file: string): RegExp {
  const name = file.endsWith(".go") ? (suite[1] ?? title) : title;
  return new RegExp(`(?:["'\`]|(?:func|def|void|fun) )${escapePattern(name)}["'\`(]`);
}
