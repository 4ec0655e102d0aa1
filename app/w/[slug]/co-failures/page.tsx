import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { workspacePage } from "@/app/_server/pages";
import { CoFailureTabs } from "@/components/co-failures/frame";
import { Ratio } from "@/components/curation/ratio";
import { TestLink } from "@/components/curation/test-link";
import { ScanNotices } from "@/components/shell/notices";
import { Table } from "@/components/table/table";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Aside } from "@/components/ui/text";
import { formatShare } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import { inCoFailureScope } from "@/lib/services/co-failures/find";
import { settingsOf } from "@/lib/services/config/layers";
import { getScanStatus } from "@/lib/services/scan/request-scan";
import { listCoFailures } from "@/lib/services/suite/co-failures";
import { findRepository } from "@/lib/services/workspaces/repositories";

export const metadata: Metadata = { title: "Co-failures" };

export default workspacePage(async ({ ctx, base, query }) => {
  // This table is of the event logs, and has no scope: an address with one is about results.
  const scope = inCoFailureScope("", query.filters);
  if (scope || !(await findRepository(ctx, "orchestration"))) redirect(`${base}/co-failures/clusters${scope}`);
  const { last } = await getScanStatus(ctx);
  const rule = last?.settings ?? settingsOf(ctx.workspace);
  const lead =
    `Tests that fail together, in ${plural(last?.failedExecutionsInWindow ?? 0, "failed run")} from the last ${rule.cofailure_window_days} days (at most ${rule.cofailure_window_events}). ` +
    `A pair qualifies with ${rule.cofailure_min_joint} joint failures that make up ${formatShare(rule.cofailure_min_ratio)} of each test's own.`;
  const side = (feature: string, testId: string, criteria: string): ReactNode => (
    <>
      <TestLink base={base} test={{ feature, testId }} />
      <Aside>
        {feature}
        {criteria && ` · ${criteria}`}
      </Aside>
    </>
  );
  return (
    <Page title="Co-failures" lead={lead}>
      <CoFailureTabs base={base} filters={query.filters} current="In plans" hasPlanPairs />
      <ScanNotices base={base} />
      <Table
        base={base}
        name="co-failures"
        label="Co-failures"
        page={await listCoFailures(ctx, query)}
        idOf={(pair) => `${pair.featureA}/${pair.testA} ${pair.featureB}/${pair.testB}`}
        filters={[
          {
            name: "show",
            label: "Show",
            any: "All pairs",
            options: { qualifying: "Qualifying", below: "Below the threshold" },
          },
        ]}
        empty={
          <EmptyState title="No two tests keep failing together">
            A pair appears here after its second joint failure in the event logs.
          </EmptyState>
        }
        columns={{
          a: { header: "Test A", isSortable: true, cell: (pair) => side(pair.featureA, pair.testA, pair.criteriaA) },
          b: {
            header: "Test B",
            isSortable: true,
            isName: true,
            cell: (pair) => side(pair.featureB, pair.testB, pair.criteriaB),
          },
          joint: {
            header: "Together",
            isSortable: true,
            isNumeric: true,
            cell: ({ joint, unit }) => (
              <>
                {joint}
                <Aside>{unit === "events" ? "runs" : "commits"}</Aside>
              </>
            ),
          },
          ratioA: {
            header: "Share of A's",
            isSortable: true,
            isNumeric: true,
            cell: ({ joint, ownA }) => <Ratio joint={joint} own={ownA} />,
          },
          ratioB: {
            header: "Share of B's",
            isSortable: true,
            isNumeric: true,
            cell: ({ joint, ownB }) => <Ratio joint={joint} own={ownB} />,
          },
          cluster: {
            header: "Cluster",
            isSortable: true,
            cell: ({ cluster }) =>
              cluster ? (
                <Link className="link" href={`${base}/candidates/${cluster}`}>
                  Qualifies
                </Link>
              ) : (
                <span className="text-muted">Below the threshold</span>
              ),
          },
        }}
      />
    </Page>
  );
});
