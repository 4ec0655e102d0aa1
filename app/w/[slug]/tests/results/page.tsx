import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { MatchRateLine } from "@/components/health/match-rate";
import { NoResults } from "@/components/health/no-results";
import { ScopeBar } from "@/components/health/scope-bar";
import { Strip } from "@/components/health/strip";
import { TestName } from "@/components/health/test-name";
import { TestTabs } from "@/components/health/test-tabs";
import { Table } from "@/components/table/table";
import { Page } from "@/components/ui/page";
import { Status, statusOptions } from "@/components/ui/status";
import { Nothing } from "@/components/ui/text";
import { formatDuration } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import { getCodeScanStatus } from "@/lib/services/harness/scan/status";
import { getMatchRate } from "@/lib/services/identity/match-rate";
import { listResultTests } from "@/lib/services/results/list-tests";
import { inScope } from "@/lib/services/results/scope";
import { getScopeChoices } from "@/lib/services/results/scope-choices";
import { findRepository } from "@/lib/services/workspaces/repositories";

export const metadata: Metadata = { title: "Tests" };

const HEALTHS = statusOptions("flaky_suspect", "broken", "failing", "passing", "never_failed", "unmatched", "skipped");

export default workspacePage(async ({ ctx, base, query }) => {
  const choices = await getScopeChoices(ctx, query.filters);
  const code = choices.hasRuns ? null : await getCodeScanStatus(ctx);
  const scope = inScope("", query.filters);
  return (
    <Page
      title="Tests"
      lead="Every test that has a result, and how it has fared."
      actions={<ScopeBar choices={choices} />}
    >
      {(await findRepository(ctx, "specs")) && <TestTabs base={base} current="In results" />}
      <MatchRateLine rate={await getMatchRate(ctx, query.filters)} href={`${base}/tests/results/unmatched${scope}`} />
      <Table
        base={base}
        name="result-tests"
        label="Tests"
        page={await listResultTests(ctx, query)}
        idOf={({ id }) => String(id)}
        filters={[{ name: "health", label: "State", any: "Any state", options: HEALTHS }]}
        empty={
          <NoResults base={base} path="/tests/results" choices={choices}>
            {code?.tests
              ? `Winnow has read ${plural(code.tests, "test")} in ${plural(code.files, "file")}, and lists each here once it has a result.`
              : null}
          </NoResults>
        }
        columns={{
          test: {
            header: "Test",
            isSortable: true,
            isWide: true,
            cell: (test) => <TestName base={base} test={test} query={scope} />,
          },
          history: { header: "Latest runs", cell: ({ strip }) => <Strip marks={strip} /> },
          runs: { header: "Runs", isSortable: true, isNumeric: true, cell: ({ runs }) => runs },
          failures: {
            header: "Failures",
            isSortable: true,
            isNumeric: true,
            cell: ({ failures }) => failures || <Nothing />,
          },
          duration: {
            header: "Mean time",
            isSortable: true,
            isNumeric: true,
            cell: ({ meanMs }) => (meanMs ? formatDuration(meanMs) : <Nothing />),
          },
          health: { header: "State", cell: ({ health }) => health && <Status of={health} /> },
        }}
      />
    </Page>
  );
});
