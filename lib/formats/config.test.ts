import { expect, it } from "vitest";
import { checkSetting, readConfigFile, settingText } from "./config";

it.each([
  ["", {}],
  ["# nothing yet\n", {}],
  ["scan_budget_plans: all\r\ncofailure_min_ratio: 0.5\r\n", { scan_budget_plans: "all", cofailure_min_ratio: 0.5 }],
  ['stacked_pr: off\nstacked_pr_loc: "20"', { stacked_pr: "off", stacked_pr_loc: 20 }],
])("reads %j", (text, overrides) => expect(readConfigFile(text, "winnow")).toEqual({ overrides, problems: [] }));

it.each([
  ["scan_budget: 5", 'Did you mean "scan_budget_plans"?'],
  ["stacked_pr: aks", "Did you mean ask?"],
  ["security_review: false", "Did you mean off?"],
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

it("reads an ORC project's keys for waves and dispatch, and its band rows in either form", () => {
  const text = `max_wave_tasks: 5 # P1\nrubric_bands: 5\ngotchas: on\nsecurity_review: on\nrubric_bands_override:
  - { min: 40, max: 100, agent: big }\n  - [0, 40, small]\n`;
  const rows = [
    { min: 0, max: 40, agent: "small" },
    { min: 40, max: 100, agent: "big" },
  ];
  expect(readConfigFile(text, "orc")).toEqual({
    overrides: { max_wave_tasks: 5, security_review: "on", rubric_bands_override: rows },
    problems: [],
  });
  expect(checkSetting("rubric_bands_override", settingText(rows), "other").value).toEqual({
    rubric_bands_override: rows,
  });
});

it.each([
  ["[[10, 100, a]]", "no row covers the scores 0 to 9."],
  ["[[0, 39, a], [41, 100, b]]", "no row covers the score 40."],
  ["[[0, 90, a]]", "no row covers the scores 91 to 100."],
  ["[[0, 50, a], [40, 100, b]]", "the rows for a and b both cover the scores 40 to 50."],
  ["[[0, 50, a], [50, 20, b]]", "ends at 20, before it starts at 50."],
  ["[{ min: 0, max: 100 }]", 'in row 1, the row lacks "agent".'],
  ["[{ min: 0, max: 100, agent: a, agnet: b }]", 'the nearest is "agent"'],
  ["[[0, 100, 'npm run agent']]", "must be the name of an agent command"],
  ["eight", "expected a list"],
])("refuses the band table %s", (table, message) => {
  expect(checkSetting("rubric_bands_override", table, "admin")).toEqual({
    ok: false,
    message: expect.stringContaining(message),
  });
});
