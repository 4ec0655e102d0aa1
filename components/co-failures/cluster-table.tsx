import type { ReactNode } from "react";
import type { Explanation } from "@/lib/engines/health/cofailure/explain";
import { shortNameOf } from "@/lib/services/co-failures/heat-map";
import type { ClusterRow } from "@/lib/services/co-failures/list-clusters";
import type { TablePage } from "@/lib/services/table";
import { Table } from "../table/table";
import { EmptyState } from "../ui/empty-state";
import { Link } from "../ui/link";
import { Status, statusOptions } from "../ui/status";
import { Aside, NameLink } from "../ui/text";
import { clusterPath } from "./paths";

const NEXT_STEPS: Record<Explanation, string> = {
  outage: "Leave those runs out",
  shared_cause: "Diagnose together",
  redundant: "Consolidate",
  also_apart: "Compare their runs",
};

const EXPLANATIONS = statusOptions("outage", "shared_cause", "redundant", "also_apart");

export function ClusterTable({
  base,
  page,
  scope,
}: {
  base: string;
  page: TablePage<ClusterRow>;
  scope: string;
}): ReactNode {
  return (
    <Table
      base={base}
      name="co-failure-clusters"
      label="Clusters"
      page={page}
      idOf={({ member }) => String(member)}
      filters={[{ name: "explanation", label: "Explanation", any: "Any explanation", options: EXPLANATIONS }]}
      empty={<EmptyState title="No clusters in this period">Choose a longer period, or every branch.</EmptyState>}
      columns={{
        cluster: {
          header: "Cluster",
          isWide: true,
          cell: ({ number, member, size, firstTests }) => (
            <>
              <NameLink href={clusterPath(base, member, scope)}>Cluster {number}</NameLink>
              <Aside>
                {firstTests.map(shortNameOf).join(" · ")}
                {size > firstTests.length && ` and ${(size - firstTests.length).toLocaleString("en")} more`}
              </Aside>
            </>
          ),
        },
        explanation: { header: "Explanation", cell: ({ explanation }) => <Status of={explanation} /> },
        size: { header: "Tests", isSortable: true, isNumeric: true, cell: ({ size }) => size.toLocaleString("en") },
        together: { header: "Runs together", isSortable: true, isNumeric: true, cell: (row) => row.together.length },
        apart: { header: "Runs apart", isSortable: true, isNumeric: true, cell: (row) => row.apart.length },
        next: {
          header: "Next",
          cell: ({ member, explanation }) => (
            <Link className="link" href={clusterPath(base, member, scope)}>
              {NEXT_STEPS[explanation]}
            </Link>
          ),
        },
      }}
    />
  );
}
