import type { ReactNode } from "react";
import type { TableQuery } from "@/lib/services/table";
import { listScenarios } from "@/lib/services/verification/scenario-table";
import { Table } from "../table/table";
import { MarkBadge } from "../ui/badge";
import { EmptyState } from "../ui/empty-state";
import { InlineCode } from "../ui/inline-code";
import { Aside, NameLink } from "../ui/text";
import { CATEGORY_NAMES, labelsOf, MAIN_PATH, PRIORITY_NAMES, RESULT_MARKS, SCENARIO_SOURCES } from "./marks";
import { cyclePath } from "./paths";
import type { CycleScreen } from "./screen";

export async function ScenarioTable({
  base,
  number,
  state,
  query,
}: CycleScreen & { query: TableQuery }): Promise<ReactNode> {
  return (
    <Table
      base={base}
      name="verification-scenarios"
      label="Scenarios"
      fixedFilters={{ verification: String(number) }}
      page={await listScenarios(state, query)}
      idOf={({ scenario }) => scenario.id}
      filters={[
        { name: "result", label: "Result", any: "Any result", options: labelsOf(RESULT_MARKS) },
        { name: "category", label: "Category", any: "Any category", options: { main: MAIN_PATH, ...CATEGORY_NAMES } },
        { name: "source", label: "Source", any: "Any source", options: SCENARIO_SOURCES },
      ]}
      empty={
        <EmptyState title="No scenarios">
          Give the request one good path through the change, and Winnow derives probes from it.
        </EmptyState>
      }
      columns={{
        scenario: {
          header: "Scenario",
          isSortable: true,
          isWide: true,
          cell: ({ scenario: { id, expected }, result }) => (
            <>
              <NameLink href={cyclePath(base, number, { scenario: id })}>{id}</NameLink>
              <Aside>
                <InlineCode text={result?.actual ?? expected} />
              </Aside>
            </>
          ),
        },
        result: { header: "Result", isSortable: true, cell: ({ status }) => <MarkBadge mark={RESULT_MARKS[status]} /> },
        category: {
          header: "Category",
          isSortable: true,
          cell: ({ scenario: { category } }) => (category ? CATEGORY_NAMES[category] : MAIN_PATH),
        },
        priority: { header: "Priority", isSortable: true, cell: ({ scenario }) => PRIORITY_NAMES[scenario.priority] },
        source: { header: "Source", cell: ({ scenario }) => SCENARIO_SOURCES[scenario.source] },
      }}
    />
  );
}
