import { fileNameOf } from "@/lib/formats/file-paths";
import { plural } from "@/lib/formats/text";
import { groupBy } from "../collections";

/** A report's path may be absolute, or start in a folder of the repository. */
export const isSameFile = (reported: string, path: string): boolean =>
  `/${reported}`.endsWith(`/${path}`) || path.endsWith(`/${reported}`);

/** What must be put before a reported path, or cut from its start, to give the repository's. */
const shiftOf = (reported: string, path: string): string =>
  path.length >= reported.length ? `+${path.slice(0, -reported.length)}` : `-${reported.slice(0, -path.length)}`;

/**
 * The repository's path for each reported one that it has. Where several packages have such a file, the one that
 * agrees with most of the report wins, then the one that keeps the path most as it is. A tie leaves the file out.
 */
export function placePaths(reported: string[], paths: string[]): Map<string, string> {
  const byName = groupBy(paths, fileNameOf);
  const guesses = reported.flatMap((file) =>
    (byName.get(fileNameOf(file)) ?? [])
      .filter((path) => isSameFile(file, path))
      .map((path) => ({ file, path, shift: shiftOf(file, path) })),
  );
  const votes = groupBy(guesses, ({ shift }) => shift);
  const scoreOf = ({ shift }: { shift: string }): number =>
    (votes.get(shift)?.length ?? 0) + (shift === "+" ? 0.5 : shift.startsWith("-") ? 0.5 / shift.length : 0);
  const placed = new Map<string, string>();
  for (const [file, same] of groupBy(guesses, (guess) => guess.file)) {
    const [best, next] = same.sort((a, b) => scoreOf(b) - scoreOf(a));
    if (best && (!next || scoreOf(next) < scoreOf(best))) placed.set(file, best.path);
  }
  return placed;
}

export const nameSome = ([first, ...rest]: string[]): string =>
  `${first}${rest.length > 0 ? ` and ${plural(rest.length, "more file")}` : ""}`;
