import { guardedTests, type RefusalRule } from "./rule";

export const unreadableLog: RefusalRule = ({ step, ground }) => {
  for (const { feature } of guardedTests(step)) {
    if (ground.logs.state === "unavailable") {
      return {
        code: "unreadable_log",
        reason: `the event logs could not be read, and might hold an open regression: ${ground.logs.cause}`,
        remedy: "Make the orchestration repository readable again, then scan.",
      };
    }
    const { file, firstUnreadableLine: broken } = ground.protectionOf(feature);
    if (!broken) continue;
    return {
      code: "unreadable_log",
      reason: `line ${broken.line} of ${file} cannot be read, and might hide an open regression`,
      remedy: `Mend line ${broken.line} of ${file}. ${broken.message}`,
    };
  }
  return null;
};
