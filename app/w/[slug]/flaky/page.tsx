import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { NoResults } from "@/components/health/no-results";
import { Strip } from "@/components/health/strip";
import { resultTestPath } from "@/components/health/test-name";
import { FlakeEvidenceLine } from "@/components/quarantine/evidence";
import { Table } from "@/components/table/table";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { statusOptions } from "@/components/ui/status";
import { Aside } from "@/components/ui/text";
import { causeLabel } from "@/lib/engines/diagnosis/causes";
import { listSuspects } from "@/lib/services/quarantine/suspects";
import { inScope } from "@/lib/services/results/scope";
import { getScopeChoices } from "@/lib/services/results/scope-choices";
import { FlakyPage } from "./flaky-page";
import { countColumn, handlingColumn, testColumn } from "./suspect-columns";

export const metadata: Metadata = { title: "Flaky" };

const STATES = statusOptions("new", "diagnosed", "quarantined", "returned", "lifted");

export default workspacePage(async (page) => {
  const { ctx, base, query } = page;
  const choices = await getScopeChoices(ctx, query.filters);
  return (
    <FlakyPage page={page} tab="" choices={choices}>
      <Table
        base={base}
        name="suspects"
        label="Suspects"
        page={await listSuspects(ctx, query)}
        idOf={({ id }) => String(id)}
        filters={[{ name: "state", label: "State", any: "Any state", options: STATES }]}
        empty={
          choices.runs === 0 ? (
            <NoResults base={base} path="/flaky" choices={choices} />
          ) : (
            <EmptyState title="No test both failed and passed on one commit">
              A flake shows when a commit runs twice. Let the runner retry failures, or send each attempt of a job.
            </EmptyState>
          )
        }
        columns={{
          test: testColumn(page),
          history: { header: "Latest runs", cell: ({ strip }) => <Strip marks={strip} /> },
          flakes: countColumn(page, "Flaked", "flakes"),
          evidence: {
            header: "Latest evidence",
            cell: ({ evidence }) => evidence && <FlakeEvidenceLine base={base} evidence={evidence} />,
          },
          cause: {
            header: "Cause",
            cell: ({ id, cause }) =>
              cause ? (
                <>
                  {causeLabel(cause)}
                  <Aside>{cause}</Aside>
                </>
              ) : (
                <Link className="link" href={`${resultTestPath(base, id)}${inScope("", query.filters)}#diagnosis`}>
                  Diagnose it
                </Link>
              ),
          },
          state: handlingColumn(page),
        }}
      />
    </FlakyPage>
  );
});
