import { openRegressionReason } from "@/lib/formats/open-regression";
import { guardedTests, type RefusalRule } from "./rule";

export const openRegression: RefusalRule = ({ step, ground }) => {
  for (const { feature, testId } of guardedTests(step)) {
    const { file, openRegressions } = ground.protectionOf(feature);
    const open = openRegressions.find((regression) => regression.testId === testId);
    if (!open) continue;
    return {
      code: "open_regression",
      reason: openRegressionReason(open),
      remedy: `Fix the regression, so that ${file} gets a qa_regression_resolved for ${testId} with filed_event_ts ${open.filedAt}.`,
    };
  }
  return null;
};
