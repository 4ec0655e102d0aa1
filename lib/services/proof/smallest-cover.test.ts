import fc from "fast-check";
import { expect, test } from "vitest";
import { solveCover } from "@/lib/adapters/solver";
import { greedyCover } from "@/lib/engines/proof/cover/greedy";
import { smallestCover } from "./smallest-cover";

const TESTS = 12;
const row = (minLength) => fc.uniqueArray(fc.nat(TESTS - 1), { minLength, maxLength: 4 });
// Rows of one force most of the answer, so half of the cases have none.
const anyRows = fc.oneof(...[0, 2].map((least) => fc.array(row(least), { maxLength: 40, size: "max" })));
const meets = (keep, rows) => rows.every((one) => one.length === 0 || one.some((test) => keep.includes(test)));

function bruteForce(rows) {
  const masks = rows.filter(({ length }) => length).map((one) => one.reduce((mask, test) => mask | (1 << test), 0));
  let least = TESTS;
  for (let set = 0; set < 1 << TESTS; set++)
    if (masks.every((mask) => mask & set)) least = Math.min(least, set.toString(2).replaceAll("0", "").length);
  return least;
}

test("the cover is as small as brute force finds, and the same each time", () =>
  fc.assert(
    fc.asyncProperty(anyRows, async (rows) => {
      const cover = await smallestCover({ rows, timeLimitMs: 60_000 });
      expect(meets(cover.keep, rows)).toBe(true);
      expect(cover).toMatchObject({ keep: { length: bruteForce(rows) }, isOptimal: true, gap: 0 });
      expect(await smallestCover({ rows, timeLimitMs: 60_000 })).toEqual(cover);
    }),
    { numRuns: 40 },
  ));

test("with no time, it is still a cover, no larger than greedy, and its gap holds the smallest", () =>
  fc.assert(
    fc.asyncProperty(anyRows, async (rows) => {
      const { keep, gap, isOptimal } = await smallestCover({ rows, timeLimitMs: 0 });
      expect(meets(keep, rows)).toBe(true);
      expect(keep.length).toBeLessThanOrEqual(greedyCover(rows).length);
      expect(keep.length - gap).toBeLessThanOrEqual(bruteForce(rows));
      expect(isOptimal).toBe(gap === 0);
    }),
  ));

const ring = [0, 1, 2, 3, 4, 5, 6].map((test) => [test, (test + 1) % 7]);

test("the solver improves on a poor start, and proves its result", async () => {
  const solved = await solveCover({ rows: ring, columnCount: 7, start: [0, 1, 2, 3, 4, 5], timeLimitMs: 60_000 });
  expect(solved).toMatchObject({ chosen: { length: 4 }, bound: 4 });
});

test("with no time for the solver, the bound proves a ring, but not every pair of five", async () => {
  const pairs = [0, 1, 2, 3, 4].flatMap((test) => [1, 2].map((step) => [test, (test + step) % 5]));
  expect(await smallestCover({ rows: ring, timeLimitMs: 0 })).toMatchObject({ isOptimal: true });
  expect(await smallestCover({ rows: pairs, timeLimitMs: 0 })).toMatchObject({ isOptimal: false, gap: 1 });
});
