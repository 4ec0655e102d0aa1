import { firstFew } from "@/lib/formats/sentence";
import { plural } from "@/lib/formats/text";
import { CATEGORIES, type Category, type Priority, type Scenario } from "@/lib/formats/verification/model";
import type { CycleState, ScenarioResult } from "./model";
import { scenarioTableOf, wasExecuted } from "./verdict";

const CATEGORY_NAMES: Record<Category, string> = {
  "failure-paths": "failure paths",
  boundary: "boundary and malformed input",
  injection: "injection",
  interruption: "interruption and dirty state",
  "misleading-success": "misleading success",
  idempotency: "idempotency",
};
export const PRIORITIES: Priority[] = ["H", "M", "L"];

export type CellStatus = ScenarioResult["status"] | "pending" | "empty";

export interface MatrixCell {
  /** The worst of its scenarios'. */
  status: CellStatus;
  /** A result is null until its scenario has run. */
  entries: { scenario: Scenario; result: ScenarioResult | null }[];
}

export interface MatrixRow extends MatrixCell {
  category: Category;
  name: string;
  byPriority: Record<Priority, MatrixCell>;
}

const WORST_FIRST: CellStatus[] = ["failed", "pending", "unjudged", "noted", "passed", "skipped"];

function cellOf(entries: MatrixCell["entries"]): MatrixCell {
  const statuses = new Set<CellStatus>(entries.map(({ result }) => result?.status ?? "pending"));
  return { status: WORST_FIRST.find((status) => statuses.has(status)) ?? "empty", entries };
}

/** Always six rows, so that a category that nothing tried can be seen. Main paths belong to none. */
export function matrixOf(state: CycleState): MatrixRow[] {
  const results = new Map(scenarioTableOf(state).map((result) => [result.scenario.id, result]));
  return CATEGORIES.map((category) => {
    const entries = state.scenarios
      .filter((scenario) => scenario.category === category)
      .map((scenario) => ({ scenario, result: results.get(scenario.id) ?? null }));
    const at = (priority: Priority): MatrixCell =>
      cellOf(entries.filter(({ scenario }) => scenario.priority === priority));
    return {
      category,
      name: CATEGORY_NAMES[category],
      ...cellOf(entries),
      byPriority: { H: at("H"), M: at("M"), L: at("L") },
    };
  });
}

/** One line on what was and was not covered. */
export function coverageOf(state: CycleState): string {
  const table = scenarioTableOf(state);
  const executed = table.filter(wasExecuted);
  const isTried = (category: Category | null): boolean =>
    executed.some(({ scenario }) => scenario.category === category);
  const areas = [null, ...CATEGORIES];
  const nameOf = (category: Category | null): string => (category ? CATEGORY_NAMES[category] : "the main path");
  const [uncovered, rules] = [state.impact?.uncovered ?? [], state.request.proseRules ?? []];
  const unjudged = executed.filter(({ status }) => status === "unjudged").length;
  const gaps = [
    executed.length > 0
      ? areas
          .filter((area) => !isTried(area))
          .map(nameOf)
          .join(", ")
      : "the main path and all six categories",
    table.length > executed.length && plural(table.length - executed.length, "skipped scenario"),
    unjudged > 0 && `${plural(unjudged, "scenario")} that nobody judged`,
    uncovered.length > 0 && `${firstFew(uncovered)}, which no test imports`,
    rules.length > 0 && `${plural(rules.length, "MUST-NOT-DO rule")} in prose`,
  ].filter(Boolean);
  const covered =
    executed.length > 0
      ? `${areas.filter(isTried).map(nameOf).join(", ")}, by ${plural(executed.length, "scenario")}`
      : `no scenario was run${state.impact?.isInert ? ", and the change is inert" : ""}`;
  return `Covered: ${covered}. Not covered: ${gaps.join("; ") || "nothing known"}.`;
}
