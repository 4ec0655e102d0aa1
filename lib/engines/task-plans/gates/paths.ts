import { distance } from "fastest-levenshtein";
import { fileNameOf, folderPrefixOf } from "@/lib/formats/file-paths";
import { memoize } from "../../collections";
import { canMatchSamePath, isGlob, patternsOf } from "../glob";

/** Each search reads every path, and a plan for another repository would ask for thousands. */
const MOST_SEARCHES = 100;
/** Fewer edits than this are a slip of the pen. */
const SLIP = 3;

/** The right name in another folder counts as a little more than a slip of two letters. */
function closestTo(written: string, candidates: Iterable<string>, limit: number): string | null {
  const [path, name] = [written.toLowerCase(), fileNameOf(written)];
  let [best, least]: [string | null, number] = [null, limit];
  for (const candidate of candidates) {
    const isMoved = fileNameOf(candidate) === name;
    if (!isMoved && Math.abs(candidate.length - path.length) >= least) continue;
    const edits = distance(path, candidate.toLowerCase());
    const apart = isMoved ? Math.min(edits, SLIP - 1 / (edits + 1)) : edits;
    if (apart < least) [best, least] = [candidate, apart];
  }
  return best;
}

/** The files of a commit. */
class PathIndex {
  private readonly files: Set<string>;
  private readonly sorted: string[];
  private readonly nearestTo = new Map<string, string | null>();

  constructor(paths: string[]) {
    this.files = new Set(paths);
    this.sorted = paths.toSorted();
  }

  isFile(path: string): boolean {
    return this.files.has(path);
  }

  /** A file, a folder, or a glob that matches a file. */
  exists(entry: string): boolean {
    if (entry === "." || entry === "./" || this.isFile(entry)) return true;
    return this.isFolder(entry) || this.firstMatch(entry) !== null;
  }

  isFolder(entry: string): boolean {
    return !this.under(entry.replace(/\/?$/, "/")).next().done;
  }

  firstMatch(glob: string): string | null {
    if (!isGlob(glob)) return null;
    const [patterns, ending] = [patternsOf(glob), /[\w.-]*$/.exec(glob.slice(-50))?.[0] ?? ""];
    for (const path of this.under(glob.slice(0, glob.search(/[*?[{(@+!]/)).replace(/\/$/, "")))
      if (path.endsWith(ending) && canMatchSamePath(patterns, [path.split("/").map((name) => [...name])])) return path;
    return null;
  }

  /** A mistyped name, or the right name in another folder. Null if nothing is at all like it. */
  nearest(path: string): string | null {
    if (!this.nearestTo.has(path) && this.nearestTo.size < MOST_SEARCHES) this.nearestTo.set(path, this.search(path));
    return this.nearestTo.get(path) ?? null;
  }

  /** Most slips are within the right folder, which is far quicker to search. */
  private search(path: string): string | null {
    const folder = folderPrefixOf(path);
    return closestTo(path, this.under(folder), SLIP) ?? closestTo(path, this.sorted, Math.max(SLIP, path.length * 0.6));
  }

  private *under(prefix: string): Generator<string> {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.sorted[middle] ?? "") < prefix) low = middle + 1;
      else high = middle;
    }
    for (; this.sorted[low]?.startsWith(prefix); low++) yield this.sorted[low] as string;
  }
}

export type { PathIndex };

export const indexOfPaths = memoize((paths: string[]): PathIndex => new PathIndex(paths));
