import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { CAUSE_NAMES, causeLabel } from "@/lib/engines/diagnosis/causes";
import { shorten } from "@/lib/formats/text";
import type { DiagnosisRow } from "@/lib/services/diagnosis/list";
import type { DiagnosisStatus } from "@/lib/services/diagnosis/work";
import type { TablePage } from "@/lib/services/table";
import { TestName } from "../health/test-name";
import { timeColumn } from "../table/common-columns";
import { Table } from "../table/table";
import { type Mark, MarkBadge } from "../ui/badge";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Link } from "../ui/link";
import { STATUSES } from "../ui/status";
import { Aside, Nothing } from "../ui/text";
import { labelsOf } from "../verification/marks";
import { diagnosisPath } from "./outcomes";

const { queued, running, needs_approval, failed, cancelled } = STATUSES;
const MARKS: Record<DiagnosisStatus, Mark> = {
  ...{ queued, running, needs_approval },
  done: ["Finished", "neutral", Check],
  ...{ failed, cancelled },
};
const CAUSES = Object.fromEntries(CAUSE_NAMES.map((cause) => [cause, causeLabel(cause)]));

export function DiagnosisTable({ base, page }: { base: string; page: TablePage<DiagnosisRow> }): ReactNode {
  return (
    <Table
      base={base}
      name="diagnoses"
      label="Diagnoses"
      page={page}
      idOf={({ id }) => id}
      filters={[
        { name: "status", label: "State", any: "Any state", options: labelsOf(MARKS) },
        { name: "cause", label: "Cause", any: "Any cause", options: CAUSES },
      ]}
      empty={
        <EmptyState
          title="No test has been diagnosed"
          action={<ButtonLink href={`${base}/flaky`}>See the suspects</ButtonLink>}
        >
          Open a flaky test's page, and press Diagnose.
        </EmptyState>
      }
      columns={{
        test: {
          header: "Test",
          isSortable: true,
          cell: ({ test }) => (
            <div className="whitespace-normal sm:w-64">
              <TestName base={base} test={test} />
            </div>
          ),
        },
        finding: {
          header: "Finding",
          isWide: true,
          cell: ({ id, finding, error, progress }) => (
            <>
              {finding?.text ?? shorten(error ?? progress ?? "No finding", 140)}
              <Aside>
                <Link className="link" href={diagnosisPath(base, id)}>
                  Commands and logs
                </Link>
              </Aside>
            </>
          ),
        },
        status: { header: "State", isSortable: true, cell: ({ status }) => <MarkBadge mark={MARKS[status]} /> },
        cause: { header: "Cause", isSortable: true, cell: ({ cause }) => (cause ? causeLabel(cause) : <Nothing />) },
        createdBy: { header: "Started by", isSortable: true, cell: ({ createdBy }) => createdBy },
        started: timeColumn("Started", "createdAt"),
      }}
    />
  );
}
