import { unique } from "../collections";
import { canMatchSamePath, isGlob, type Pattern, patternsOf } from "./glob";

/** A declared path, folder or glob. */
interface Entry {
  written: string;
  text: string;
  isGlob: boolean;
  /** Its leading names that hold no wildcard, each followed by a slash. */
  base: string;
  /** Its text before the first wildcard and after the last, which rules out most pairs cheaply. */
  head: string;
  tail: string;
  patterns?: Pattern[];
}

function entryOf(written: string): Entry {
  const names = written.trim().split(/[/\\]/);
  const isFolder = names.at(-1) === "" || names.at(-1) === ".";
  const kept = [...names.filter((name) => name !== "" && name !== "."), ...(isFolder ? ["**"] : [])];
  const text = kept.join("/");
  if (!isGlob(text)) return { written, text, isGlob: false, base: `${text}/`, head: text, tail: text };
  const firstWild = kept.findIndex((name) => /[{(]/.test(name) || isGlob(name));
  const base = kept.slice(0, firstWild).map((name) => `${name}/`);
  const pieces = text.split(/[*?[\]{}()@+!]/);
  return { written, text, isGlob: true, base: base.join(""), head: pieces[0] ?? "", tail: pieces.at(-1) ?? "" };
}

function patternsIn(entry: Entry): Pattern[] {
  entry.patterns ??= patternsOf(entry.text);
  return entry.patterns;
}

/** A plain path that another entry lies under can only be a folder. */
const holds = (outer: Entry, inner: Entry): boolean => !outer.isGlob && `${inner.text}/`.startsWith(outer.base);

function overlap(a: Entry, b: Entry): boolean {
  if (!a.head.startsWith(b.head) && !b.head.startsWith(a.head)) return false;
  if (holds(a, b) || holds(b, a)) return true;
  return (a.tail.endsWith(b.tail) || b.tail.endsWith(a.tail)) && canMatchSamePath(patternsIn(a), patternsIn(b));
}

/** The narrower of the first two entries that could name one file, or null. Globs overlap if any path could match both. */
export function sharesFile(a: string[], b: string[]): string | null {
  const others = b.map(entryOf);
  for (const one of a.map(entryOf)) {
    const other = others.find((candidate) => overlap(one, candidate));
    if (other) return other.base.length > one.base.length ? other.written : one.written;
  }
  return null;
}

/** `a/b/` gives the root, `a/` and itself. */
const prefixesOf = (base: string): string[] => [
  "",
  ...[...base.matchAll(/\//g)].map(({ index }) => base.slice(0, index + 1)),
];

/** For each entry, those that it overlaps, itself included. Only entries on one branch of the tree are compared. */
export function overlapsAmong(declared: Iterable<string>): Map<string, string[]> {
  const entries = unique(declared)
    .map(entryOf)
    .sort((a, b) => a.base.length - b.base.length);
  const earlierByBase = new Map<string, Entry[]>();
  const overlaps = new Map<string, string[]>();
  for (const entry of entries) {
    const met = prefixesOf(entry.base)
      .flatMap((prefix) => earlierByBase.get(prefix)?.filter((other) => overlap(entry, other)) ?? [])
      .map(({ written }) => written);
    for (const other of met) overlaps.get(other)?.push(entry.written);
    overlaps.set(entry.written, [...met, entry.written]);
    earlierByBase.set(entry.base, [...(earlierByBase.get(entry.base) ?? []), entry]);
  }
  return overlaps;
}
