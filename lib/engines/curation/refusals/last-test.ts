import type { RefusalRule } from "./rule";

export const lastTest: RefusalRule = ({ step, ground, changes }) => {
  const { feature, testId } = step.subject;
  const plan = ground.planOf(feature);
  if (plan.tests.some((test) => changes.get(feature)?.get(test.test_id) !== null)) return null;
  const ways = [
    ...("survivor" in step ? ["make it the survivor"] : []),
    ...(plan.tests.length > 1 ? ["keep another test of this plan"] : []),
    "add a test to the plan",
  ];
  return {
    code: "last_test",
    reason: `${testId} is the last test of ${feature}, and its plan would be left empty`,
    remedy: `Winnow never empties or deletes a plan. You can ${ways.join(", or ")}, or delete the file yourself.`,
  };
};
