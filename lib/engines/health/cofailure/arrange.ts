import type { Cluster, ResultCoFailures } from "./find";
import { marksOf, tally } from "./tally";

/** The tests of one cluster that a picture shows, in its order. */
export interface Block {
  cluster: Cluster;
  tests: number[];
}

const FEWEST_SHOWN_OF_A_CLUSTER = 8;

/** Each next test is the one most like the last few, which draws a cluster's tighter groups as blocks of their own. */
function inOrderOfLikeness({ window }: ResultCoFailures, tests: number[]): number[] {
  const waiting = tests.map((test) => ({ test, marks: marksOf(window, test), pull: 0 }));
  const ordered: number[] = [];
  for (let next = waiting.shift(); next; next = waiting.sort((a, b) => b.pull - a.pull).shift()) {
    ordered.push(next.test);
    for (const other of waiting) {
      const { both, ownA, ownB } = tally(next.marks, other.marks);
      other.pull = other.pull / 2 + both / Math.max(ownA, ownB);
    }
  }
  return ordered;
}

/** With too many tests for `room`, the largest clusters are cut short first, and then the smallest are left out. */
export function arrange(found: ResultCoFailures, all: Cluster[], room: number): Block[] {
  const clusters = all.slice(0, room);
  const needed = (most: number): number => clusters.reduce((sum, { tests }) => sum + Math.min(most, tests.length), 0);
  let most = room;
  while (most > FEWEST_SHOWN_OF_A_CLUSTER && needed(most) > room) most--;

  const blocks: Block[] = [];
  let left = room;
  for (const cluster of clusters) {
    const tests = cluster.tests.slice(0, most);
    left -= tests.length;
    if (left < 0) break;
    blocks.push({ cluster, tests: inOrderOfLikeness(found, tests) });
  }
  return blocks;
}
