import { expect, it } from "vitest";
import { aFeature, anOrphan, aTest, ONE, scanOf, snapshotOf, THREE, TWO } from "@/testing/builders";
import { withinBudget } from "./budget";
import { groundOf } from "./ground";

const files = {
  ...aFeature("FEAT-2025-0001", [aTest("clean")]),
  ...aFeature(ONE, [anOrphan("refused")]),
  ...aFeature(TWO, [aTest("b"), anOrphan("fresh")]),
  ...aFeature(THREE, [aTest("c"), anOrphan("stale")]),
};

it.each([
  [1, ["refused", "stale"], [TWO]],
  [2, ["fresh", "refused", "stale"], []],
  ["all", ["fresh", "refused", "stale"], []],
])("spends a budget of %s on the stalest plans that have something to propose", async (budget, ids, deferred) => {
  const time = (feature) => ({ [TWO]: 9, [THREE]: 5 })[feature] ?? 0;
  const result = withinBudget((await scanOf(files)).items, groundOf(await snapshotOf(files)), budget, time);
  expect(result.items.map(({ finding }) => finding.tests[0].testId)).toEqual(ids);
  expect(result.deferredPlans).toEqual(deferred);
});
