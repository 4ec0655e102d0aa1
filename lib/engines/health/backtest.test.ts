import fc from "fast-check";
import { expect, test } from "vitest";
import { historyOf } from "@/testing/results";
import { backtest } from "./backtest";
import { describeBacktest } from "./backtest-words";
import { caughtOnlyBy } from "./catches";

const removing = (...ids) => ids.map((id) => ({ ids: [id], chosenFrom: null }));

test("a run is missed when only removed tests caught it", () => {
  const history = historyOf({ a: "F.FF.........", b: "..F.FFFFFFFF.", c: "............." });
  const result = backtest(history, removing(0));
  expect(result).toMatchObject({ evidence: "enough", failingRuns: 11, misses: [4, 1] });
  expect(result.time.savedMs).toBeCloseTo(100, 0);
  expect(result.time.totalMs).toBeCloseTo(300, 0);
  expect(describeBacktest(result)).toBe("The remaining tests would still have caught 9 of 11 failing runs.");
});

test("flaky failures and outages are no catches, for the removed tests or for the others", () => {
  // Runs 3 and 4 are of one commit. Run 5 is an outage, and run 6 has too few tests to be one.
  const history = historyOf(
    { a: "rFF.FF", b: ".r..F ", c: "....F ", d: "....F ", e: "....F ", f: "..... " },
    (index) => (index === 2 || index === 3 ? { commit: "same" } : {}),
  );
  expect(backtest(history, removing(0))).toMatchObject({
    failingRuns: 2,
    misses: [6, 2],
    leftOut: { outages: 1, flaky: 2, choosing: 0 },
  });
  expect(caughtOnlyBy(history, [1])).toEqual([]);
});

test("the runs that chose a removal are not replayed", () => {
  const history = historyOf({ a: "FFFFF", b: ".FFF." });
  const chosenFrom = (first, last) => ({ from: history.runs[first].startedAt, to: history.runs[last].startedAt });
  expect(backtest(history, [{ ids: [0], chosenFrom: chosenFrom(1, 3) }])).toMatchObject({
    failingRuns: 2,
    misses: [5, 1],
    leftOut: { choosing: 3 },
  });
  expect(describeBacktest(backtest(history, [{ ids: [0], chosenFrom: chosenFrom(0, 4) }]))).toBe(
    "History is too thin to tell: the removed test ran in no failing run besides those behind the choice. At least 10 are needed.",
  );
});

test("no reassuring figure comes from runs that the removed tests had no part in", () => {
  const history = historyOf({ old: "FFFFFFFFFFFF.", recent: "            .", skipped: "sssssssssssss" });
  expect(describeBacktest(backtest(history, removing(1)))).not.toContain("caught");
  for (const ids of [[], [2]]) {
    const result = backtest(history, [{ ids, chosenFrom: null }]);
    expect(result).toMatchObject({ evidence: "unknown", failingRuns: 0, time: null });
  }
  expect(describeBacktest(backtest(history, removing(0, 2)))).toContain("no result for 1 of the 2 removed tests");
});

test("another repository's failures do not pad the figure", () => {
  const history = historyOf({ ours: "F.  ", theirs: "  FF" });
  history.tests[1].repository = "shop/web";
  expect(backtest(history, removing(0))).toMatchObject({ failingRuns: 1, misses: [1], randomMisses: 1 });
});

test("the random removal's figure is the mean over every removal of that size", () => {
  const strip = fc.string({ unit: fc.constantFrom(..."..FFr s"), minLength: 6, maxLength: 6 }).map((s) => `.${s}`);
  fc.assert(
    fc.property(fc.array(strip, { minLength: 2, maxLength: 6 }), fc.nat(), (strips, seed) => {
      const history = historyOf(Object.fromEntries(strips.entries()));
      const size = 1 + (seed % strips.length);
      const subsets = Array.from({ length: 2 ** strips.length }, (_, mask) =>
        [...strips.keys()].filter((id) => mask & (1 << id)),
      ).filter((set) => set.length === size);
      const results = subsets.map((set) => backtest(history, removing(...set)));
      const mean = results.reduce((sum, { misses }) => sum + misses.length, 0) / subsets.length;
      for (const { randomMisses } of results) expect(randomMisses).toBeCloseTo(mean, 9);
    }),
  );
});
