import { expect, it } from "vitest";
import { resolveEach } from "./resolve";

it("resolves each key by itself, from the strongest layer that has it", () => {
  const resolved = resolveEach({
    orc: { stacked_pr: "on", stacked_pr_loc: 1 },
    repository: { stacked_pr_loc: 2, scan_interval_minutes: 5 },
    workspace: { scan_interval_minutes: 0, scan_budget_plans: 9 },
    run: { scan_budget_plans: "all" },
  });
  expect(Object.fromEntries(resolved.map(({ key, value, layer }) => [key, `${value} ${layer}`]))).toMatchObject({
    stacked_pr_files: "20 default",
    stacked_pr: "on orc",
    stacked_pr_loc: "2 repository",
    scan_interval_minutes: "0 workspace",
    scan_budget_plans: "all run",
  });
});
