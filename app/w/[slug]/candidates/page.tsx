import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { candidateColumns, KIND_FILTER } from "@/components/curation/candidate-columns";
import { StartPass } from "@/components/curation/start-pass";
import { CodeScanNotices, Ranking, SourceTabs, StartPlan, showsCode } from "@/components/harness/candidates/frame";
import { FindingsTable } from "@/components/harness/candidates/tables";
import { ScanNotices } from "@/components/shell/notices";
import { Table } from "@/components/table/table";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Status, statusOptions } from "@/components/ui/status";
import { denial } from "@/lib/engines/review/permissions";
import { sentence } from "@/lib/formats/sentence";
import { listFindings } from "@/lib/services/harness/scan/list";
import { getCodeScanStatus } from "@/lib/services/harness/scan/status";
import { listCandidates } from "@/lib/services/suite/candidates";
import { getPulse } from "@/lib/services/workspaces/pulse";
import { planFindingsAction } from "./actions";

export const metadata: Metadata = { title: "Candidates" };

export default workspacePage(async ({ ctx, slug, base, query }) => {
  const canSelect = !denial(ctx.grant, "draft") && query.filters.status !== "rejected";
  const pulse = await getPulse(ctx);
  const isCode = showsCode(pulse, "candidates", query);
  const tabs = <SourceTabs count="candidates" {...{ base, pulse, isCode }} />;
  if (isCode) {
    const [scan, findings] = [await getCodeScanStatus(ctx), await listFindings(ctx, query)];
    const selection = { label: "Draft a plan with these", action: planFindingsAction.bind(null, slug) };
    return (
      <Page
        title="Candidates"
        lead="What could go, and on what evidence. Nothing changes until someone approves a plan."
        actions={<StartPlan isPrimary base={base} grant={ctx.grant} />}
      >
        {tabs}
        <CodeScanNotices base={base} scan={scan} />
        <div className="space-y-3">
          {findings.total > 0 && <Ranking base={base} scan={scan} />}
          <FindingsTable {...{ base, scan }} page={findings} selection={canSelect ? selection : undefined} />
        </div>
      </Page>
    );
  }
  return (
    <Page
      title="Candidates"
      lead="What could go, and on what evidence. Nothing changes until someone approves a pass."
      actions={<StartPass base={base} grant={ctx.grant} />}
    >
      {tabs}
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
            label: "State",
            any: "Not rejected",
            hidesSome: true,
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
          status: { header: "State", isSortable: true, cell: ({ status }) => <Status of={status} /> },
        }}
      />
    </Page>
  );
});
