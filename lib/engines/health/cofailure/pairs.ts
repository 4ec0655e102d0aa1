import { memoize } from "../../collections";
import { type Cluster, partnersOf, type ResultCoFailures } from "./find";
import { type Estimate, type Marks, marksOf, type Tally, tally, togetherness } from "./tally";

export interface ResultPair extends Tally, Estimate {
  a: number;
  b: number;
}

/** An outage of 50,000 tests makes a billion pairs. They are all counted and clustered, but not all listed. */
export const MOST_PAIRS_LISTED = 10_000;

function* idsIn(clusters: Cluster[]): Generator<[number, number]> {
  for (const { links } of clusters) {
    for (const { a, b } of links) {
      for (const [index, first] of a.tests.entries()) {
        for (const second of b.tests.slice(a === b ? index + 1 : 0))
          yield [Math.min(first, second), Math.max(first, second)];
      }
    }
  }
}

/** The surest first. */
function counted({ window }: ResultCoFailures, ids: Iterable<[number, number]>): ResultPair[] {
  const marks = new Map<number, Marks>();
  const marksFor = (test: number): Marks =>
    marks.get(test) ?? (marks.set(test, marksOf(window, test)).get(test) as Marks);
  const pairs: ResultPair[] = [];
  for (const [a, b] of ids) {
    const counts = tally(marksFor(a), marksFor(b));
    if (pairs.push({ a, b, ...counts, ...togetherness(counts) }) === MOST_PAIRS_LISTED) break;
  }
  return pairs.sort((x, y) => y.low - x.low || x.a - y.a || x.b - y.b);
}

/** Small clusters are listed first, so that a huge one cannot crowd them out. */
export const allPairs = memoize((found: ResultCoFailures): ResultPair[] =>
  counted(found, idsIn(found.clusters.toReversed())),
);

export const pairsInCluster = (found: ResultCoFailures, cluster: Cluster): ResultPair[] =>
  counted(found, idsIn([cluster]));

/** With that test as A. */
export const pairsWithTest = (found: ResultCoFailures, test: number): ResultPair[] =>
  counted(
    found,
    partnersOf(found, test).map((other) => [test, other]),
  );
