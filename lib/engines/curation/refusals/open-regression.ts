import { guardedTests, type RefusalRule } from "./rule";

export const openRegression: RefusalRule = ({ step, ground }) => {
  for (const { feature, testId } of guardedTests(step)) {
    const { file, openRegressions } = ground.protectionOf(feature);
    const open = openRegressions.find((regression) => regression.testId === testId);
    if (!open) continue;
    return {
      code: "open_regression",
      // Other tools parse this sentence.
      reason: `open qa_regression_filed at ${open.filedAt} on ${open.task} without matching qa_regression_resolved`,
      remedy: `Fix the regression, so that ${file} gets a qa_regression_resolved for ${testId} with filed_event_ts ${open.filedAt}.`,
    };
  }
  return null;
};
