import ignore from "ignore";
import { folderOf } from "./file-paths";

/** Where forges look for the file. The first that exists counts. */
export const CODE_OWNERS_FILES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];

/** Each wildcard multiplies the time that a path can take to match. */
const MOST_WILDCARDS = 6;
const LONGEST_PATTERN = 1000;
const isCostly = (pattern: string): boolean =>
  pattern.length > LONGEST_PATTERN || pattern.split(/\*+/).length - 1 > MOST_WILDCARDS;

/** Returns a lookup from a path to its owners. The last rule that matches wins, even one that names nobody. */
export function readCodeOwners(text: string): (path: string) => string[] {
  const rules = text.split(/\r\n?|\n/).flatMap((line) => {
    const [pattern, ...owners] = line.replace(/(?:^|\s)#.*/, "").match(/(?:\\.|\S)+/g) ?? [];
    // Negations, character classes and section headings are not part of the format, and forges skip them.
    return pattern && !/^[!^]|\[/.test(pattern) && !isCostly(pattern)
      ? { matches: matcherOf(pattern), owners: owners.filter((owner) => owner.includes("@")) }
      : [];
  });
  return (path) => rules.findLast(({ matches }) => matches(path))?.owners ?? [];
}

function matcherOf(pattern: string): (path: string) => boolean {
  const matcher = ignore({ ignorecase: false }).add(pattern);
  // Unlike in an ignore file, a closing /* takes a folder's own files and not those further down.
  const isShallow = pattern.endsWith("/*");
  return (path) => matcher.ignores(path) && !(isShallow && path.includes("/") && matcher.ignores(folderOf(path)));
}
