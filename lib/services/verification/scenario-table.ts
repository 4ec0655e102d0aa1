import type { CycleState, ScenarioResult } from "@/lib/engines/verification/model";
import { scenarioTableOf } from "@/lib/engines/verification/verdict";
import { CATEGORIES, type Scenario } from "@/lib/formats/verification/model";
import { matching, pagedList, sortedList, type TablePage, type TableQuery } from "../table";

export interface ScenarioRow {
  scenario: Scenario;
  status: ScenarioResult["status"] | "pending";
  /** The latest that stands. */
  result: ScenarioResult | null;
}

const WORST_FIRST: ScenarioRow["status"][] = ["failed", "unjudged", "noted", "passed", "skipped", "pending"];

/** In the order of running, with those that have not run yet. */
export function scenarioRowsOf(state: CycleState | null): ScenarioRow[] {
  if (!state) return [];
  const results = new Map(scenarioTableOf(state).map((result) => [result.scenario.id, result]));
  const planned = new Map([...state.request.scenarios, ...state.scenarios].map((each) => [each.id, each]));
  return [...planned.values()].map((scenario) => {
    const result = results.get(scenario.id) ?? null;
    return { scenario, result, status: result?.status ?? "pending" };
  });
}

/** Filters: `result`, `category` (`main` for none), `priority` and `source`. */
export function listScenarios(state: CycleState | null, query: TableQuery): Promise<TablePage<ScenarioRow>> {
  const [matches, wanted] = [matching(query), query.filters];
  const rows = scenarioRowsOf(state).filter(({ scenario: { id, expected, category, priority, source }, ...row }) => {
    const facets = { result: row.status, category: category ?? "main", priority, source };
    return (
      matches(`${id} ${expected} ${row.result?.actual ?? ""}`.toLowerCase()) &&
      Object.entries(facets).every(([name, value]) => value === (wanted[name] ?? value))
    );
  });
  const ordered = sortedList(rows, query, {
    scenario: ({ scenario }) => scenario.id,
    result: ({ status }) => String(WORST_FIRST.indexOf(status)),
    category: ({ scenario: { category } }) => (category ? String(CATEGORIES.indexOf(category)) : ""),
    priority: ({ scenario }) => String("HML".indexOf(scenario.priority)),
  });
  return pagedList(query, ordered, (row) => row);
}
