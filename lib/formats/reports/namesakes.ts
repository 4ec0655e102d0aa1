import { nameKey, type TestName } from "./report";

/** A hash and a position fit into one number together. */
const POSITIONS = 2 ** 21;

/** FNV-1a, cut to what V8 stores without allocating. */
export function hashOf(text: string, seed = 0): number {
  let hash = seed ^ 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

function sortedByHash(names: TestName[]): Float64Array {
  const keys = new Float64Array(names.length);
  let ofPlace = 0;
  names.forEach(({ file, suite, title, variant }, at) => {
    const isNewPlace = suite !== names[at - 1]?.suite || file !== names[at - 1]?.file;
    if (isNewPlace) ofPlace = suite.reduce((hash, part) => hashOf(part, hash), hashOf(file));
    keys[at] = hashOf(variant, hashOf(title, ofPlace)) * POSITIONS + at;
  });
  return keys.sort();
}

/** The positions of each name that occurs more than once. A map of all names would double a report's memory. */
export function namesakesIn(names: TestName[]): number[][] {
  const keys = sortedByHash(names);
  const hashAt = (at: number): number => Math.floor((keys[at] ?? Number.NaN) / POSITIONS);
  const found: number[][] = [];
  for (let from = 0, to = 1; from < keys.length; from = to++) {
    while (hashAt(to) === hashAt(from)) to++;
    if (to - from === 1) continue;
    const positions = Array.from(keys.subarray(from, to), (key) => key % POSITIONS);
    for (const group of groupBy(positions, (at) => nameKey(names[at] as TestName))) {
      if (group.length > 1) found.push(group);
    }
  }
  return found;
}
