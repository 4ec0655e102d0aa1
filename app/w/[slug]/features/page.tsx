import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Table } from "@/components/table/table";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { NameLink, Nothing } from "@/components/ui/text";
import { listFeatures } from "@/lib/services/suite/features";

export const metadata: Metadata = { title: "Features" };

const SHOW = {
  uncovered: "With untested criteria",
  regressions: "With open regressions",
  no_plan: "With no readable plan",
};
const figure = { isSortable: true, isNumeric: true };

export default workspacePage(async ({ ctx, base, query }) => (
  <Page title="Features" lead="Each feature's acceptance criteria, and which of them have no test.">
    <Table
      base={base}
      name="features"
      label="Features"
      page={await listFeatures(ctx, query)}
      idOf={({ id }) => id}
      filters={[{ name: "show", label: "Show", any: "All features", options: SHOW }]}
      empty={
        <EmptyState title="No features yet">
          Features come from the Specfuse specs under product/features, in a repository with the specs role.
        </EmptyState>
      }
      columns={{
        feature: {
          header: "Feature",
          isSortable: true,
          cell: ({ id }) => (
            <NameLink className="tabular-nums" href={`${base}/features/${id}`}>
              {id}
            </NameLink>
          ),
        },
        title: {
          header: "Title",
          isSortable: true,
          isWide: true,
          cell: ({ title, planPath }) => (
            <>
              {title} {!planPath && <Badge>No readable plan</Badge>}
            </>
          ),
        },
        tests: { header: "Tests", ...figure, cell: ({ testCount }) => testCount },
        criteria: { header: "Criteria", ...figure, cell: ({ criteriaCount }) => criteriaCount },
        uncovered: {
          header: "With no test",
          ...figure,
          cell: ({ uncoveredCount: count }) => (count > 0 ? <Badge tone="warn">{count}</Badge> : <Nothing />),
        },
        regressions: {
          header: "Open regressions",
          ...figure,
          cell: ({ regressionCount: count }) => (count > 0 ? <Badge tone="bad">{count}</Badge> : <Nothing />),
        },
      }}
    />
  </Page>
));
