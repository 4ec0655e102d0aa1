import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { workspacePage } from "@/app/_server/pages";
import { FeatureLink, TestLink } from "@/components/curation/test-link";
import { TestTabs } from "@/components/health/test-tabs";
import { Table } from "@/components/table/table";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Status, statusOptions } from "@/components/ui/status";
import { Nothing } from "@/components/ui/text";
import { coversAsProse } from "@/lib/formats/sentence";
import { listTests } from "@/lib/services/suite/tests";
import { findRepository } from "@/lib/services/workspaces/repositories";

export const metadata: Metadata = { title: "Tests" };

const TIERS = { smoke: "Smoke", contract: "Contract", journey: "Journey", regression: "Regression", uat: "UAT" };

export default workspacePage(async ({ ctx, base, query }) => {
  if (!(await findRepository(ctx, "specs"))) redirect(`${base}/tests/results`);
  return (
    <Page title="Tests" lead="Every test in the plans, and what it protects.">
      <TestTabs base={base} current="In plans" />
      <Table
        base={base}
        name="tests"
        label="Tests"
        page={await listTests(ctx, query)}
        idOf={({ featureId, testId }) => `${featureId}/${testId}`}
        filters={[
          {
            name: "state",
            label: "State",
            any: "Any state",
            options: statusOptions("traced", "untraced", "orphan", "unknown", "protected"),
          },
          { name: "tier", label: "Tier", any: "Any tier", options: TIERS },
        ]}
        empty={
          <EmptyState title="No tests yet">
            Push a plan to product/test-plans in the specs repository, and it appears here.
          </EmptyState>
        }
        columns={{
          test: {
            header: "Test",
            isSortable: true,
            cell: ({ featureId, testId }) => <TestLink base={base} test={{ feature: featureId, testId }} />,
          },
          feature: {
            header: "Feature",
            isSortable: true,
            cell: ({ featureId }) => <FeatureLink base={base} id={featureId} />,
          },
          covers: {
            header: "Covers",
            isWide: true,
            cell: ({ covers }) => <span className="line-clamp-2">{coversAsProse(covers)}</span>,
          },
          tier: {
            header: "Tier",
            isSortable: true,
            cell: ({ tier }) => (tier ? <span className="text-muted">{tier}</span> : <Nothing />),
          },
          failures: {
            header: "Failures",
            isSortable: true,
            isNumeric: true,
            cell: ({ failures }) => failures || <Nothing />,
          },
          state: {
            header: "State",
            isSortable: true,
            cell: ({ state, isProtected }) => <Status of={isProtected ? "protected" : state} />,
          },
        }}
      />
    </Page>
  );
});
