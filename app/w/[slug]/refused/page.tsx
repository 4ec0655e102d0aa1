import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { candidateColumns, KIND_FILTER } from "@/components/curation/candidate-columns";
import { CodeScanNotices, SourceTabs, showsCode } from "@/components/harness/candidates/frame";
import { RefusedFindingsTable } from "@/components/harness/candidates/tables";
import { PlainReason } from "@/components/review/plain-reason";
import { ScanNotices } from "@/components/shell/notices";
import { Table } from "@/components/table/table";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Aside } from "@/components/ui/text";
import { REFUSAL_LABELS } from "@/lib/engines/curation/labels";
import { sentence } from "@/lib/formats/sentence";
import { listRefusedFindings } from "@/lib/services/harness/scan/list";
import { getCodeScanStatus } from "@/lib/services/harness/scan/status";
import { listRefused } from "@/lib/services/suite/candidates";
import { getPulse } from "@/lib/services/workspaces/pulse";

export const metadata: Metadata = { title: "Refused" };

const { overlap: _onlyInReview, ...REFUSALS } = REFUSAL_LABELS;

const HEADER = {
  title: "Refused",
  lead: "Changes that would be unsafe. Nobody can override a refusal; it lifts when its cause is gone.",
};

export default workspacePage(async ({ ctx, base, query }) => {
  const pulse = await getPulse(ctx);
  const isCode = showsCode(pulse, "refused", query);
  const tabs = <SourceTabs count="refused" {...{ base, pulse, isCode }} />;
  if (isCode) {
    const scan = await getCodeScanStatus(ctx);
    return (
      <Page {...HEADER}>
        {tabs}
        <CodeScanNotices base={base} scan={scan} />
        <RefusedFindingsTable {...{ base, scan }} page={await listRefusedFindings(ctx, query)} />
      </Page>
    );
  }
  return (
    <Page {...HEADER}>
      {tabs}
      <ScanNotices base={base} />
      <Table
        base={base}
        name="refused"
        label="Refusals"
        page={await listRefused(ctx, query)}
        idOf={({ key }) => key}
        filters={[{ name: "refusal", label: "Refusal", any: "Any refusal", options: REFUSALS }, KIND_FILTER]}
        empty={
          <EmptyState title="Nothing was refused">Every candidate of the latest scan is safe to review.</EmptyState>
        }
        columns={{
          ...candidateColumns(base),
          refusal: {
            header: "Refusal",
            isSortable: true,
            cell: ({ refusalCode }) => <Badge tone="bad">{REFUSAL_LABELS[refusalCode ?? ""]}</Badge>,
          },
          reason: {
            header: "Why, and what would lift it",
            isWide: true,
            cell: ({ reason, remedy }) => (
              <>
                <p className="mb-1">
                  <PlainReason text={sentence(reason)} />
                </p>
                <Aside>{remedy}</Aside>
              </>
            ),
          },
        }}
      />
    </Page>
  );
});
