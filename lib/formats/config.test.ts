import { expect, it } from "vitest";
import { readConfigFile } from "./config";

it.each([
  ["", {}],
  ["# nothing yet\n", {}],
  ["scan_budget_plans: all\r\ncofailure_min_ratio: 0.5\r\n", { scan_budget_plans: "all", cofailure_min_ratio: 0.5 }],
  ['stacked_pr: off\nstacked_pr_loc: "20"', { stacked_pr: "off", stacked_pr_loc: 20 }],
])("reads %j", (text, overrides) => expect(readConfigFile(text, "winnow")).toEqual({ overrides, problems: [] }));

it.each([
  ["scan_budget: 5", 'Did you mean "scan_budget_plans"?'],
  ["stacked_pr: aks", "Did you mean ask?"],
  ["cofailure_min_ratio: 70", "Did you mean 1?"],
  ["scan_budget_plans: 0", "Did you mean 1?"],
  ["require_second_approver: false", "only by an admin"],
])("reports %j and keeps the rest", (line, hint) => {
  expect(readConfigFile(`stacked_pr_files: 3\n${line}\n`, "winnow")).toEqual({
    overrides: { stacked_pr_files: 3 },
    problems: [{ line: 2, message: expect.stringContaining(hint) }],
  });
});

it("takes only the shared keys from an ORC project", () => {
  expect(readConfigFile("model: x\nscan_budget_plans: 1\nstacked_pr: on", "orc")).toEqual({
    overrides: { stacked_pr: "on" },
    problems: [],
  });
});
