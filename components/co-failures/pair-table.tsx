import type { ReactNode } from "react";
import type { ResultPairRow } from "@/lib/services/co-failures/list-pairs";
import type { TablePage } from "@/lib/services/table";
import { TestName } from "../health/test-name";
import { type Column, Table } from "../table/table";
import { EmptyState } from "../ui/empty-state";
import { Link } from "../ui/link";
import { Interval } from "./interval";
import { clusterPath } from "./paths";

interface PairTableProps {
  base: string;
  page: TablePage<ResultPairRow>;
  /** Keeps the scope in links. */
  scope: string;
}

export function PairTable({ base, page, scope }: PairTableProps): ReactNode {
  const side = (header: string, field: "testA" | "testB"): Column<ResultPairRow> => ({
    header,
    isSortable: true,
    isName: true,
    cell: (pair) => (
      <div className="min-w-36 max-w-80 whitespace-normal">
        <TestName base={base} test={pair[field]} query={scope} />
      </div>
    ),
  });
  const count = (header: string, field: "both" | "onlyA" | "onlyB"): Column<ResultPairRow> => ({
    header,
    isSortable: true,
    isNumeric: true,
    cell: (pair) => pair[field] || <span className="text-muted">0</span>,
  });
  return (
    <div className="space-y-3">
      <Table
        base={base}
        name="co-failure-pairs"
        label="Pairs"
        page={page}
        idOf={({ a, b }) => `${a} ${b}`}
        filters={[
          {
            name: "apart",
            label: "Apart",
            any: "All pairs",
            options: { never: "Always together", also: "Also apart" },
          },
        ]}
        empty={<EmptyState title="No pairs in this period">Choose a longer period, or every branch.</EmptyState>}
        columns={{
          a: side("Test A", "testA"),
          b: side("Test B", "testB"),
          both: count("Both failed", "both"),
          onlyA: count("Only A", "onlyA"),
          onlyB: count("Only B", "onlyB"),
          share: {
            header: "Together",
            isSortable: true,
            isNumeric: true,
            cell: (pair) => <Interval estimate={pair} />,
          },
          cluster: {
            header: "Cluster",
            isSortable: true,
            cell: ({ cluster }) => (
              <Link className="link" href={clusterPath(base, cluster.member, scope)}>
                Cluster {cluster.number}
              </Link>
            ),
          },
        }}
      />
      <p className="text-muted text-xs">
        Counts are of those runs in which both tests ran. “Together” is how often both failed when either did, with its
        95% confidence interval: the fewer the runs, the wider it is.
      </p>
    </div>
  );
}
