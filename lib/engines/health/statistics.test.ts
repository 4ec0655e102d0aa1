import { expect, it } from "vitest";
import { DAY_MS } from "@/lib/formats/time";
import { historyOf } from "@/testing/results";
import { signatureOf } from "./signature";
import { healthOf } from "./statistics";
import { overallFigures, trendOf } from "./trends";

const oneCommit = () => ({ commit: "a" });
const noCommit = () => ({ commit: null });

it.each([
  ["F.", oneCommit, "flaky_suspect"],
  [".F", oneCommit, "flaky_suspect"],
  [".r.", undefined, "flaky_suspect"],
  ["F.", undefined, "passing"],
  ["F.", noCommit, "passing"],
  [".F", undefined, "failing"],
  ["FF", oneCommit, "broken"],
  ["F", undefined, "failing"],
  [".s", undefined, "skipped"],
  [".. ", undefined, "never_failed"],
  ["  ", undefined, null],
])("%j is %3$s", (strip, runOf, health) => {
  expect(healthOf(historyOf({ test: strip }, runOf), 0)).toBe(health);
});

it.each([
  [9, "flaky_suspect"],
  [10, "passing"],
])("when all of %i tests fail and then pass on one commit, each is %s", (count, health) => {
  const strips = Object.fromEntries(Array.from({ length: count }, (_, index) => [index, "F."]));
  expect(healthOf(historyOf(strips, oneCommit), 0)).toBe(health);
});

it("counts a retried pass as no pass, and the flake rate over the tests that ran in each period", () => {
  const strips = { a: "r.", b: "..", c: "F.", d: ".s", e: "ss" };
  const history = historyOf(strips, (index) => ({ startedAt: index * DAY_MS }));
  expect(overallFigures(history)).toMatchObject({ tests: 4, passRate: 5 / 7, flakeRate: 1 / 4 });
  expect(trendOf(history)).toMatchObject([
    { from: 0, to: DAY_MS, tests: 4, passRate: 0.5, flakeRate: 0.25, durationMs: expect.closeTo(400, 0) },
    { tests: 4, passRate: 1, flakeRate: 0 },
  ]);
});

it("counts a test in the suite's size for a week after it last ran", () => {
  const history = historyOf({ daily: ".........", once: "." }, (index) => ({ startedAt: index * DAY_MS }));
  expect(trendOf(history).map(({ tests }) => tests)).toEqual([2, 2, 2, 2, 2, 2, 2, 1, 1]);
  expect(overallFigures(history).tests).toBe(1);
});

it.each([
  ["Timeout of 5000ms at 0x7f3a1c\n  at a.js:3", "Timeout of 250ms at 0x99aa00\n  at b.js:9", true],
  ["=== RUN TestA\n a_test.go:12: got 3", "=== RUN TestB\n a_test.go:14: got 7", true],
  ["no such file /tmp/x1/a at 2026-01-01T10:00:00Z", "no such file /tmp/q/b at 2026-02-03 11:12:13", true],
  ["TypeError: a is undefined", "TypeError: b is undefined", false],
])("the signatures of %j and %j agree: %s", (first, second, agree) => {
  expect(signatureOf(first) === signatureOf(second)).toBe(agree);
});
