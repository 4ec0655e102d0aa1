import { expect, it } from "vitest";
import { aFeature, aTest, candidatesOf, failed, filed, ONE, scanOf, summaryOf, TWO } from "@/testing/builders";

const times = (count, ids, daysAgo = 1) => Array.from({ length: count }, (_, n) => failed(ids, daysAgo + n / 100));
const onePlan = (log) =>
  aFeature(
    ONE,
    ["a", "b", "c", "d"].map((id) => aTest(id)),
    { log },
  );
const twoPlans = (first, second) => ({
  ...aFeature(ONE, [aTest("a"), aTest("x")], { log: first }),
  ...aFeature(TWO, [aTest("b"), aTest("y")], { log: second }),
});
const PAIR = ["suggested consolidate b > a"];

it.each([
  ["three joint failures", times(3, ["a", "b"]), PAIR],
  ["two", times(2, ["a", "b"]), []],
  ["a ratio of exactly 0.7", [...times(7, ["a", "b"]), ...times(3, ["a"], 2)], PAIR],
  ["a low ratio for one test", [...times(3, ["a", "b"]), ...times(2, ["b"], 2)], []],
  ["one on the 30th day", [...times(2, ["a", "b"]), failed(["a", "b"], 30)], PAIR],
  ["one just before it", [...times(2, ["a", "b"]), failed(["a", "b"], 30.001)], []],
  ["one in the future", [...times(2, ["a", "b"]), failed(["a", "b"], -1)], []],
  ["47 later failures", [...times(47, ["d"]), ...times(3, ["a", "b"], 5)], PAIR],
  ["48 later failures", [...times(48, ["d"]), ...times(3, ["a", "b"], 5)], []],
  ["a test that has left", times(3, ["a", "gone"]), []],
  ["a test listed twice", times(2, ["a", "b", "a", "b"]), []],
  ["a cluster", times(3, ["c", "a", "b"]), ["suggested consolidate b+c > a"]],
  ["two clusters", [...times(3, ["a", "b"]), ...times(3, ["c", "d"])], [...PAIR, "suggested consolidate d > c"]],
])("in one plan: %s", async (_, log, expected) => expect(await candidatesOf(onePlan(log))).toEqual(expected));

it("takes its numbers from the settings, and proposes no edit", async () => {
  const scan = await scanOf(onePlan(times(2, ["a", "b"], 40)), { cofailure_min_joint: 2, cofailure_window_days: 41 });
  expect(scan.coFailures.pairs).toMatchObject([{ joint: 2, ownA: 2, ownB: 2, criteriaA: ["AC-1"], qualifies: true }]);
  expect(scan.evaluation.proposed.changes.size).toBe(0);
});

it.each([
  ["commits", (n) => ({ commit_sha: `c${n}` }), (n) => ({ commit_sha: `c${n}` }), PAIR],
  ["other commits", (n) => ({ commit_sha: `c${n}` }), (n) => ({ commit_sha: `d${n}` }), []],
  ["reruns of one commit", () => ({ commit_sha: "c" }), () => ({ commit_sha: "c" }), []],
  [
    "manifests",
    (n) => ({ stack_manifest: { p: n, q: 0 } }),
    (n) => ({ stack_manifest: { q: 0, p: n }, manifest_hash: "h" }),
    PAIR,
  ],
  ["no build", () => ({}), () => ({}), []],
])("across plans: %s", async (_, first, second, expected) => {
  const log = (id, build) => [1, 2, 3].map((n) => failed([id], n, build(n)));
  expect(await candidatesOf(twoPlans(log("a", first), log("b", second)))).toEqual(expected);
});

it("checks both tests of a consolidation across features", async () => {
  const scan = await scanOf(twoPlans([...times(3, ["a"]), filed("a")], times(3, ["b"])));
  expect(summaryOf(scan)).toEqual(["refused consolidate b > a (open_regression)"]);
});
