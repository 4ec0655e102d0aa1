import { expect, it } from "vitest";
import { branchOfTask, isFeatureId, isTaskId, isTestId, parseIssueRef, taskOfBranch } from "./ids";

it.each([
  [isFeatureId, ["FEAT-2026-0061", "FEAT-PAY-2026-0061", "FEAT-A1-2026-0001", "INIT-2026-0061"], true],
  [isFeatureId, ["FEAT-P-2026-0061", "FEAT-PAYMENT-2026-0061", "INIT-PAY-2026-0061", "FEAT-2026-61"], false],
  [isTestId, ["a", "0-a", "a--"], true],
  [isTestId, ["", "-a", "A", "a_b", "a\n"], false],
  [isTaskId, ["FEAT-2026-0061", "FEAT-2026-0061/T5", "FEAT-2026-0061/T05/x"], false],
])("%o of %j is %s", (check, ids, verdict) => expect(ids.map(check)).toEqual(ids.map(() => verdict)));

it.each(["FEAT-2026-0070/T05", "FEAT-PAY-2026-0070/F02/T05", "INIT-2026-0070/T05H1", "FEAT-2026-0070/G1-RETRO"])(
  "recovers %s from its branch",
  (task) => expect(taskOfBranch(branchOfTask(task))).toBe(task),
);

it("names branches and issues in their fixed forms", () => {
  expect(branchOfTask("FEAT-2026-0070/T05")).toBe("qa-curation/FEAT-2026-0070-T05");
  expect(taskOfBranch("feature/FEAT-2026-0070-T05")).toBeNull();
  expect(parseIssueRef("acme/api.js#12")).toEqual({ repository: "acme/api.js", number: 12 });
});
