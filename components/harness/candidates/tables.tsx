import type { ReactNode } from "react";
import { CATEGORY_LABELS, LOW_VALUE } from "@/lib/engines/harness/categories";
import { HARNESS_REFUSAL_LABELS } from "@/lib/engines/harness/refusals";
import { sentence } from "@/lib/formats/sentence";
import { plural } from "@/lib/formats/text";
import { ACTION_LABELS, type FindingRow } from "@/lib/services/harness/scan/row";
import type { CodeScanStatus } from "@/lib/services/harness/scan/status";
import type { TablePage } from "@/lib/services/table";
import type { DataTableProps } from "../../table/data-table";
import { type Column, Table } from "../../table/table";
import type { Filter } from "../../table/toolbar";
import { Badge } from "../../ui/badge";
import { EmptyState } from "../../ui/empty-state";
import { statusOptions } from "../../ui/status";
import { Aside } from "../../ui/text";
import { Subject, TimeSaved } from "./parts";
import { Reason } from "./reason";

interface FindingsProps {
  base: string;
  page: TablePage<FindingRow>;
  scan: CodeScanStatus;
}

const REFUSALS = Object.fromEntries(
  ["unique_kill", "only_catch", "open_regression", "last_of_behaviour", "kept_test", "unsafe_edit"].map((code) => [
    code,
    HARNESS_REFUSAL_LABELS[code] ?? code,
  ]),
);

function filtersOf({ repositories }: CodeScanStatus): Filter[] {
  const options = Object.fromEntries(repositories.map((name) => [name, name]));
  return [
    ...(repositories.length > 1 ? [{ name: "repository", label: "Repository", any: "Any repository", options }] : []),
    { name: "action", label: "Action", any: "Any action", options: ACTION_LABELS },
    { name: "category", label: "Category", any: "Any category", options: LOW_VALUE },
  ];
}

function columnsOf({ base, scan }: FindingsProps): Record<"test" | "action", Column<FindingRow>> {
  return {
    test: {
      header: "Test",
      isSortable: true,
      cell: (finding) => (
        <Subject {...{ base, finding }} repository={scan.repositories.length > 1 ? finding.repository : undefined} />
      ),
    },
    action: {
      header: "Action",
      isSortable: true,
      cell: ({ action, category }) => (
        <>
          {ACTION_LABELS[action]}
          <Aside>{CATEGORY_LABELS[category]}</Aside>
        </>
      ),
    },
  };
}

function NoFindings({ scan, title, children }: { scan: CodeScanStatus; title: string; children: string }): ReactNode {
  if (scan.isUnfinished) return <EmptyState title="Reading the test code…">This page fills in by itself.</EmptyState>;
  if (scan.files > 0) return <EmptyState title={title}>{children}</EmptyState>;
  return (
    <EmptyState title="No test file was read">
      Winnow reads tests in JavaScript, TypeScript, Python, Go and Java, and looks again after each push.
    </EmptyState>
  );
}

export function FindingsTable(props: FindingsProps & Pick<DataTableProps, "selection">): ReactNode {
  const { base, page, scan, selection } = props;
  return (
    <Table
      {...{ base, page, selection }}
      name="code-candidates"
      label="Candidates"
      idOf={({ id }) => id}
      filters={[
        ...filtersOf(scan),
        { name: "status", label: "State", any: "Not rejected", hidesSome: true, options: statusOptions("rejected") },
      ]}
      empty={
        <NoFindings scan={scan} title="Nothing could go right now">
          {`Winnow read ${plural(scan.tests, "test")}, and looks again after each push. Changes that would be unsafe are under Refused.`}
        </NoFindings>
      }
      columns={{
        ...columnsOf(props),
        reason: { header: "Evidence", isWide: true, cell: ({ reason }) => <Reason text={reason} /> },
        saved: {
          header: "Saves per run",
          isSortable: true,
          isNumeric: true,
          cell: (finding) => <TimeSaved finding={finding} />,
        },
      }}
    />
  );
}

export function RefusedFindingsTable(props: FindingsProps): ReactNode {
  const { base, page, scan } = props;
  return (
    <Table
      {...{ base, page }}
      name="code-refused"
      label="Refusals"
      idOf={({ id }) => id}
      filters={[{ name: "refusal", label: "Refusal", any: "Any refusal", options: REFUSALS }, ...filtersOf(scan)]}
      empty={
        <NoFindings scan={scan} title="Nothing was refused">
          Every candidate in the test code is safe to review.
        </NoFindings>
      }
      columns={{
        ...columnsOf(props),
        refusal: {
          header: "Why, and what would lift it",
          isSortable: true,
          isWide: true,
          cell: ({ refusal }) =>
            refusal && (
              <>
                <Badge tone="bad">{HARNESS_REFUSAL_LABELS[refusal.code] ?? refusal.code}</Badge>
                <p className="my-1">{sentence(refusal.reason)}</p>
                <Aside>{refusal.remedy}</Aside>
              </>
            ),
        },
      }}
    />
  );
}
