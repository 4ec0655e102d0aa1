import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { NoResults } from "@/components/health/no-results";
import { Message, RunLinks } from "@/components/health/run-parts";
import { Strip } from "@/components/health/strip";
import { Table } from "@/components/table/table";
import { EmptyState } from "@/components/ui/empty-state";
import { Status } from "@/components/ui/status";
import { Nothing } from "@/components/ui/text";
import { latestFailuresOf } from "@/lib/services/quarantine/latest-failures";
import { listBroken } from "@/lib/services/quarantine/suspects";
import { getScopeChoices } from "@/lib/services/results/scope-choices";
import { FlakyPage } from "../flaky-page";
import { countColumn, testColumn } from "../suspect-columns";

export const metadata: Metadata = { title: "Broken tests" };

export default workspacePage(async (page) => {
  const { ctx, base, query } = page;
  const choices = await getScopeChoices(ctx, query.filters);
  const broken = await listBroken(ctx, query);
  const latest = await latestFailuresOf(ctx, broken.rows);
  return (
    <FlakyPage page={page} tab="/broken" choices={choices}>
      {broken.total > 0 && (
        <p className="text-muted">These failed in every run. That is not flakiness: mend the test, or the code.</p>
      )}
      <Table
        base={base}
        name="broken-tests"
        label="Broken tests"
        page={broken}
        idOf={({ id }) => String(id)}
        empty={
          choices.runs === 0 ? (
            <NoResults base={base} path="/flaky/broken" choices={choices} />
          ) : (
            <EmptyState title="No test fails every time">
              One that fails only now and then is a flaky suspect.
            </EmptyState>
          )
        }
        columns={{
          test: testColumn(page),
          message: {
            header: "Latest failure",
            cell: ({ id }) => {
              const failure = latest.get(id);
              if (!failure) return <Nothing />;
              return (
                <div className="whitespace-normal text-xs sm:w-80">
                  <Message text={failure.message} />
                  <RunLinks base={base} runs={[failure.run]} />
                </div>
              );
            },
          },
          history: { header: "Latest runs", cell: ({ strip }) => <Strip marks={strip} /> },
          failures: countColumn(page, "Failed", "failures"),
          state: { header: "State", cell: ({ state }) => <Status of={state === "quarantined" ? state : "broken"} /> },
        }}
      />
    </FlakyPage>
  );
});
