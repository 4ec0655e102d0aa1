import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { NoResults } from "@/components/health/no-results";
import { describeRun } from "@/components/health/run-parts";
import { ScopeBar } from "@/components/health/scope-bar";
import { TrendCards } from "@/components/health/trend-cards";
import { AddResults } from "@/components/intake/add-results";
import { timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Status, statusOptions } from "@/components/ui/status";
import { NameLink, Nothing } from "@/components/ui/text";
import { denial } from "@/lib/engines/review/permissions";
import { formatDuration } from "@/lib/formats/figures";
import { getTrends } from "@/lib/services/results/health-summary";
import { listRuns } from "@/lib/services/results/list-runs";
import { inScope } from "@/lib/services/results/scope";
import { getScopeChoices } from "@/lib/services/results/scope-choices";

export const metadata: Metadata = { title: "Runs" };

const STATES = {
  not_green: "Not green",
  flaked: "A suspect failed",
  ...statusOptions("failed", "run_broken", "flaky", "passed", "no_tests"),
};

export default workspacePage(async ({ ctx, base, query }) => {
  const { filters } = query;
  const choices = await getScopeChoices(ctx, filters);
  if (!choices.hasRuns && !denial(ctx.grant, "upload")) {
    return (
      <Page
        isNarrow
        title="Runs"
        lead="No test results yet. Drop in a report, send them from CI, or import your history."
      >
        <AddResults ctx={ctx} base={base} />
      </Page>
    );
  }
  const actions = (
    <>
      <ScopeBar choices={choices} />
      {!denial(ctx.grant, "upload") && <ButtonLink href={`${base}/runs/add`}>Add results</ButtonLink>}
    </>
  );
  return (
    <Page title="Runs" lead="What CI has reported." actions={actions}>
      {choices.runs > 0 && <TrendCards base={base} trends={await getTrends(ctx, filters)} filters={filters} />}
      {filters.from && (
        <Callout tone="accent">
          <p>
            The table has only the runs from {filters.from}
            {filters.to && ` up to ${filters.to}`}.{" "}
            <Link className="link" href={inScope(`${base}/runs`, filters)}>
              Show them all
            </Link>
          </p>
        </Callout>
      )}
      <Table
        base={base}
        name="runs"
        label="Runs"
        page={await listRuns(ctx, query)}
        idOf={({ id }) => id}
        filters={[{ name: "state", label: "State", any: "Any state", options: STATES }]}
        empty={<NoResults base={base} path="/runs" choices={choices} />}
        columns={{
          run: {
            header: "Run",
            isSortable: true,
            isWide: true,
            cell: (run) => (
              <>
                <NameLink className="mr-2 tabular-nums" href={`${base}/runs/${run.number}`}>
                  Run #{run.number}
                </NameLink>
                <span className="text-muted">{describeRun(run)}</span>
              </>
            ),
          },
          state: { header: "State", cell: ({ state }) => <Status of={state} /> },
          tests: {
            header: "Tests",
            isSortable: true,
            isNumeric: true,
            cell: ({ total }) => total.toLocaleString("en"),
          },
          failed: { header: "Failed", isSortable: true, isNumeric: true, cell: ({ failed }) => failed || <Nothing /> },
          flaky: { header: "Retried", isNumeric: true, cell: ({ flaky }) => flaky || <Nothing /> },
          skipped: { header: "Skipped", isNumeric: true, cell: ({ skipped }) => skipped || <Nothing /> },
          duration: {
            header: "Duration",
            isSortable: true,
            isNumeric: true,
            cell: ({ durationMs }) => (durationMs ? formatDuration(durationMs) : <Nothing />),
          },
          startedAt: timeColumn("Started", "startedAt"),
        }}
      />
    </Page>
  );
});
