import fc from "fast-check";
import { expect, test } from "vitest";
import { historyOf } from "@/testing/results";
import { CODES } from "../history";
import { arrange } from "./arrange";
import { explain } from "./explain";
import { findResultCoFailures, partnersOf } from "./find";
import { allPairs, MOST_PAIRS_LISTED } from "./pairs";
import { togetherness } from "./tally";

const RULE = { cofailure_window_events: 50, cofailure_min_joint: 3, cofailure_min_ratio: 0.7, includesOutages: false };
const find = (strips, rule = {}) => findResultCoFailures(historyOf(strips), { ...RULE, ...rule });
const many = (count, strip, name = "t") =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [name + n, strip]));

function naivePairs(strips, rule) {
  const fails = (mark) => mark === "F" || mark === "r";
  const window = [...Array(strips[0].length).keys()]
    .filter((run) => {
      const [failed, passed] = [fails, (mark) => mark === "."].map((is) => strips.filter((s) => is(s[run])).length);
      return failed > 0 && (rule.includesOutages || failed < 5 || failed <= passed);
    })
    .slice(-rule.cofailure_window_events);
  const count = (is) => window.filter(is).length;
  return strips.flatMap((x, a) =>
    strips.flatMap((y, b) => {
      const both = count((run) => fails(x[run]) && fails(y[run]));
      const isEnoughOf = (strip) => both / count((run) => fails(strip[run])) >= rule.cofailure_min_ratio;
      if (a >= b || both < rule.cofailure_min_joint || !isEnoughOf(x) || !isEnoughOf(y)) return [];
      const only = (one, other) => count((run) => fails(one[run]) && other[run] === ".");
      return { a, b, both, onlyA: only(x, y), onlyB: only(y, x) };
    }),
  );
}

test("the pairs, their counts and their clusters are those of trying every pair", () => {
  const mark = fc.constantFrom(..."...FFr s");
  // Each test is one of a few models with a few marks changed, so that many pairs lie near the threshold.
  const histories = fc
    .integer({ min: 1, max: 80 })
    .chain((length) =>
      fc
        .tuple(
          fc.array(fc.array(mark, { minLength: length, maxLength: length }), { minLength: 1, maxLength: 3 }),
          fc.array(fc.tuple(fc.nat(), fc.array(fc.tuple(fc.nat(length - 1), mark))), { minLength: 2, maxLength: 14 }),
        )
        .map(([models, tests]) =>
          tests.map(([model, changes]) =>
            Object.assign([...models[model % models.length]], Object.fromEntries(changes)).join(""),
          ),
        ),
    );
  const rules = fc.record({
    cofailure_window_events: fc.integer({ min: 1, max: 70 }),
    cofailure_min_joint: fc.integer({ min: 1, max: 5 }),
    cofailure_min_ratio: fc.constantFrom(0, 0.1, 0.5, 0.7, 0.9, 1),
    includesOutages: fc.boolean(),
  });
  fc.assert(
    fc.property(histories, rules, (strips, rule) => {
      const [found, expected] = [find({ ...strips }, rule), naivePairs(strips, rule)];
      expect(allPairs(found).toSorted((x, y) => x.a - y.a || x.b - y.b)).toMatchObject(expected);
      expect(found.pairCount).toBe(expected.length);
      const partners = (id) => expected.flatMap(({ a, b }) => (a === id ? b : b === id ? a : []));
      for (const id of strips.keys()) {
        expect(new Set(partnersOf(found, id))).toEqual(new Set(partners(id)));
        const reached = new Set(partners(id));
        for (const member of reached) for (const next of partners(member)) reached.add(next);
        expect(new Set(found.clusterOf.get(id)?.tests)).toEqual(reached);
      }
    }),
    { numRuns: 200 },
  );
});

function largeHistory(size, runs, fails) {
  const history = historyOf({ a: ".".repeat(runs) });
  const tests = Array.from({ length: size }, (_, id) => ({ ...history.tests[0], id }));
  const outcomesIn = (run) => Uint8Array.from(tests, ({ id }) => (fails(id, run) ? CODES.failed : CODES.passed));
  return { tests, runs: history.runs.map((run, index) => ({ ...run, outcomes: outcomesIn(index) })) };
}

test("an outage of 50,000 tests is counted whole, and crowds no small cluster out", () => {
  const history = largeHistory(50_002, 6, (id, run) => id < 50_000 === run < 3);
  const found = findResultCoFailures(history, { ...RULE, includesOutages: true });
  expect(found).toMatchObject({ pairCount: (50_000 * 49_999) / 2 + 1, testsNotCompared: 0 });
  expect(allPairs(found)).toHaveLength(MOST_PAIRS_LISTED);
  expect(allPairs(found).some(({ a }) => a === 50_000)).toBe(true);
  expect(arrange(found, found.clusters, 100).map(({ tests }) => tests.length)).toEqual([98, 2]);
  expect(findResultCoFailures(history, RULE)).toMatchObject({ pairCount: 1, outages: { length: 3 } });
});

test("a search that has to stop says so, and still finds tests that fail alike", () => {
  const history = largeHistory(10_000, 30, (id, run) => (Math.imul(Math.max(1, id), 0x9e3779b1) >>> run) & 1);
  const found = findResultCoFailures(history, { ...RULE, includesOutages: true });
  expect(found.testsNotCompared).toBeGreaterThan(0);
  expect(partnersOf(found, 0)).toContain(1);
});

const REFUSED = "Error: connect ECONNREFUSED";
const UNEQUAL = "AssertionError: Expected values to be strictly equal: <n> !== <n>";

test.each([
  ["redundant", "never apart", { a: "F.F.F.", b: "F.F.F." }, []],
  ["redundant", "apart only where one did not run", { a: "FFF.F", b: "FFF. " }, []],
  ["redundant", "alike only in a plain assertion", { a: "F.F.F", b: "F.F.F" }, [UNEQUAL, UNEQUAL]],
  ["redundant", "failing with two errors", { a: "F.F.F", b: "F.F.F" }, [REFUSED, "Error: no such cart"]],
  ["also_apart", "apart once", { a: "FFF.F", b: "FFF.." }, []],
  ["also_apart", "apart before the window", { a: `F${"F".repeat(50)}`, b: `.${"F".repeat(50)}` }, []],
  ["shared_cause", "failing with one error", { a: "F.F.F", b: "F.F.F" }, [REFUSED, REFUSED]],
  ["shared_cause", "flaky", { a: "r.r.rF", b: "r.r.r." }, []],
  ["shared_cause", "never apart, but one is flaky", { a: "rFF", b: "FFF", c: "FFF" }, []],
  ["outage", "failing with everything", many(6, "F.F.F"), []],
  ["outage", "a pair only thanks to an outage", { a: "FFF", b: "FFF", ...many(4, "F..") }, []],
])("the explanation is %s for tests that are %s", (explanation, _, strips, signatures) => {
  const found = find(strips, { includesOutages: true });
  const counts = new Map(signatures.map((signature, id) => [id, [{ test: id, signature, count: 3 }]]));
  expect(explain(found, found.clusters[0], counts).explanation).toBe(explanation);
});

test("failures with no pass between them are flagged as perhaps one bug", () => {
  const isOneStretch = (strip) => {
    const found = find(many(2, strip));
    return explain(found, found.clusters[0], new Map()).isOneStretch;
  };
  expect([".FF F.", "FF.F"].map(isOneStretch)).toEqual([true, false]);
});

test("tests that fail alike are drawn next to each other", () => {
  const [early, late] = ["FFFFFFFF.", ".FFFFFFFF"];
  const found = find({ a: early, b: late, c: early, d: late });
  expect(arrange(found, found.clusters, 10)[0].tests).toEqual([0, 2, 1, 3]);
});

test.each([
  [3, 0, 0.4385, 1],
  [8, 2, 0.4902, 0.9433],
  [0, 10, 0, 0.2775],
])("%i together and %i apart give Wilson's interval", (both, onlyA, low, high) => {
  const estimate = togetherness({ both, onlyA, onlyB: 0 });
  expect(estimate).toMatchObject({ low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
});
