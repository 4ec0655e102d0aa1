import { expect, it } from "vitest";
import { scoreTasks } from "./score";

const EASY = { novelty: "mechanical", logic: "none", testSurface: "none", uncertainty: "low", risks: [] };
const HARD = { novelty: "novel-algorithm", logic: "algorithmic", testSurface: "new-tests", uncertainty: "high" };
const RISK = { risks: [{ class: "money", cite: "refund.ts" }] };
const task = (id, facets = {}, more = {}) => ({
  ...{ id, declaredFiles: ["a"], dependsOn: [], scoreOverride: null, facets: { ...EASY, ...facets } },
  ...more,
});
const scoreOf = (facets, more) => scoreTasks([task("T", facets, more)]).T;

it("scores breadth by the declared entries, whatever the facet says", () => {
  const points = [1, 2, 3, 4, 5, 6].map(
    (count) => scoreOf({ breadth: 1 }, { declaredFiles: Array(count).fill("a") }).sum,
  );
  expect(points).toEqual([2, 6, 6, 10, 10, 15]);
});

it.each([
  ["novelty", { imitate: 8, "new-surface": 18, "novel-algorithm": 30, constructor: 0 }],
  ["logic", { branching: 8, stateful: 16, algorithmic: 24 }],
  ["testSurface", { "update-existing": 4, "new-tests": 8 }],
  ["uncertainty", { medium: 6, high: 12 }],
])("adds the points of %s", (facet, table) => {
  for (const [value, points] of Object.entries(table))
    expect(scoreOf({ [facet]: value }).score, value).toBe(2 + points);
});

it("counts up to three links each way, shows the sum and caps it", () => {
  const before = ["A", "B", "C", "D"];
  const scores = scoreTasks([
    ...before.map((id) => task(id)),
    task("hub", HARD, { dependsOn: before, declaredFiles: ["a", "b"] }),
    ...["W", "X", "Y", "Z"].map((id) => task(id, {}, { dependsOn: ["hub", "hub", "nobody"] })),
  ]);
  expect(scores.hub).toMatchObject({ sum: 104, score: 100, adjustment: "cap" });
  expect(scores.hub.terms.map(({ points }) => points)).toEqual([6, 30, 24, 8, 12, 15, 9]);
  expect([scores.A.score, scores.W.score]).toEqual([5, 7]);
});

it("raises a task with a risk to 70, and never lowers one", () => {
  expect(scoreOf(RISK)).toMatchObject({ sum: 2, score: 70, adjustment: "risk" });
  expect(scoreOf({ ...HARD, ...RISK })).toMatchObject({ score: 76, adjustment: null });
});

it("takes an override only with a reason", () => {
  const overridden = (reason) => scoreOf(RISK, { scoreOverride: { score: 40, reason } });
  expect(overridden("A rename")).toMatchObject({ sum: 2, score: 40, adjustment: "override" });
  expect(overridden(" ")).toMatchObject({ score: 70, adjustment: "risk" });
});

it("says which facets a task lacks", () => {
  expect(scoreOf({}, { facets: null }).terms).toContainEqual({ label: "logic not given", points: 0 });
});
