import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { candidateColumns, KIND_FILTER } from "@/components/curation/candidate-columns";
import { StartPass } from "@/components/curation/start-pass";
import { ScanNotices } from "@/components/shell/notices";
import { Table } from "@/components/table/table";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Status, statusOptions } from "@/components/ui/status";
import { denial } from "@/lib/engines/review/permissions";
import { sentence } from "@/lib/formats/sentence";
import { listCandidates } from "@/lib/services/suite/candidates";

export const metadata: Metadata = { title: "Candidates" };

export default workspacePage(async ({ ctx, base, query }) => {
  const canSelect = !denial(ctx.grant, "draft") && query.filters.status !== "rejected";
  return (
    <Page
      title="Candidates"
      lead="What could go, and on what evidence. Nothing changes until someone approves a pass."
      actions={<StartPass base={base} grant={ctx.grant} />}
    >
      <ScanNotices base={base} />
      <Table
        base={base}
        name="candidates"
        label="Candidates"
        page={await listCandidates(ctx, query)}
        idOf={({ key }) => key}
        selection={
          canSelect ? { label: "Start a pass with these", href: `${base}/proposals/new?candidates=` } : undefined
        }
        filters={[
          KIND_FILTER,
          {
            name: "status",
            label: "Status",
            any: "Not rejected",
            options: statusOptions("proposed", "suggested", "rejected"),
          },
        ]}
        empty={
          <EmptyState title="Nothing could go right now">
            Winnow scans again after each push. Removals that would be unsafe are under Refused.
          </EmptyState>
        }
        columns={{
          ...candidateColumns(base),
          reason: { header: "Evidence", isWide: true, cell: ({ reason }) => sentence(reason) },
          status: { header: "Status", isSortable: true, cell: ({ status }) => <Status of={status} /> },
        }}
      />
    </Page>
  );
});
