import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/formats/time";
import { historyOf, resultOf } from "@/testing/results";
import { judge } from "./gate";
import { lapseOf, latestFixBy, progressOf, returnObstacle } from "./quarantine";
import { brokenOf, evidenceOf, suspectsOf } from "./suspects";

const strips = fc.string({ unit: fc.constantFrom(..."......Frs "), maxLength: 40, size: "max" });

test("a test may return exactly when its last ten real runs since the start were clean", () => {
  fc.assert(
    fc.property(strips, strips, (before, after) => {
      const history = historyOf({ a: `${before} ${after}` });
      const progress = progressOf(history, 0, new Date(history.runs[before.length].startedAt));
      const streak = /\.*$/.exec(after.replace(/[s ]/g, ""))[0].length;
      expect(progress.cleanRuns.map((run) => after[run - before.length - 2]).join("")).toBe(
        ".".repeat(Math.min(10, streak)),
      );
      expect(returnObstacle(progress) === null).toBe(streak >= 10);
    }),
  );
});

test("the obstacle names the run that reset the count", () => {
  const obstacleOf = (strip) => returnObstacle(progressOf(historyOf({ a: strip }), 0, new Date(0)));
  expect(obstacleOf("....r.s.")).toBe("It needs 10 clean runs in a row, and has had 2 since it failed in run #5.");
  expect(obstacleOf("s")).toBe("It needs 10 clean runs in a row, and has had none since it was quarantined.");
});

test.each([
  [null, 0.99, "owner_due"],
  [null, 1, "owner_overdue"],
  [null, 13.99, "owner_overdue"],
  [null, 14, "abandoned"],
  ["olga", 20.49, null],
  ["olga", 20.5, "past_date"],
  [null, 20.5, "past_date"],
])("with the owner %s, after %s days the lapse is %s", (ownerId, days, lapse) => {
  const startedAt = new Date("2026-06-01T12:00:00Z");
  expect(latestFixBy(startedAt, 14)).toBe("2026-06-29");
  expect(lapseOf({ startedAt, ownerId, fixBy: "2026-06-21" }, new Date(+startedAt + days * DAY_MS), 14)).toBe(lapse);
});

test("suspects come worst first with their evidence, and broken tests stay apart", () => {
  const history = historyOf({ once: "F.....", often: "F..Fr.", broken: "FFFFFF", regressed: "..FF.." }, (index) => ({
    commit: "aabbcc"[index],
  }));
  expect([suspectsOf(history), brokenOf(history)]).toEqual([[1, 0], [2]]);
  expect(evidenceOf(history, 1, 2)).toEqual([
    { commit: "c", failedIn: [5], passedIn: [5, 6] },
    { commit: "b", failedIn: [4], passedIn: [3] },
  ]);
});

describe("the gate", () => {
  const list = [{ names: [resultOf("now"), resultOf("formerly")] }];
  const passes = (results, suiteErrors = []) => judge([{ results, suiteErrors }], list).passes;

  test("forgives only the quarantined variant, under any of its names", () => {
    expect(passes([resultOf("now", "failed"), resultOf("formerly", "failed"), resultOf("other", "flaky")])).toBe(true);
    for (const other of [{ variant: "firefox" }, { file: "other.test.js" }, { suite: ["other"] }, { title: "other" }])
      expect(passes([resultOf("now", "failed", other)])).toBe(false);
  });

  test("does not take a broken or an empty run for green, nor a pass elsewhere for a retry", () => {
    expect(passes([resultOf("other", "passed")], ["It did not compile"])).toBe(false);
    expect(passes([])).toBe(false);
    expect(passes([resultOf("other", "skipped")])).toBe(false);
    expect(passes([resultOf("other", "failed"), resultOf("other", "passed")])).toBe(false);
  });
});
