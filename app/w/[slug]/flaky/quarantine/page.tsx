import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { TestName } from "@/components/health/test-name";
import { BugLink, CleanRunCount, RemovalLink } from "@/components/quarantine/parts";
import { TermsButton } from "@/components/quarantine/terms-button";
import { timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { ActionButton } from "@/components/ui/action-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Status } from "@/components/ui/status";
import { Aside, Nothing } from "@/components/ui/text";
import { Day } from "@/components/ui/time";
import { denial } from "@/lib/engines/review/permissions";
import { shorten } from "@/lib/formats/text";
import { listQuarantines } from "@/lib/services/quarantine/view";
import { getScopeChoices } from "@/lib/services/results/scope-choices";
import { quarantineActions } from "../bound-actions";
import { FlakyPage } from "../flaky-page";

export const metadata: Metadata = { title: "Quarantine" };

export default workspacePage(async (page) => {
  const { ctx, slug, base, query } = page;
  const actions = quarantineActions(slug);
  const canReview = !denial(ctx.grant, "review");
  return (
    <FlakyPage page={page} tab="/quarantine" choices={await getScopeChoices(ctx, query.filters)}>
      <Table
        base={base}
        name="quarantines"
        label="Quarantines"
        page={await listQuarantines(ctx, query)}
        idOf={({ id }) => id}
        filters={[
          {
            name: "show",
            label: "Show",
            any: "Open",
            hidesSome: true,
            options: { ended: "Ended", all: "Open and ended" },
          },
        ]}
        empty={
          <EmptyState title="No test is in quarantine">
            Quarantine a suspect, and its failures stop failing builds that end with “winnow results gate”.
          </EmptyState>
        }
        columns={{
          test: {
            header: "Test",
            isSortable: true,
            isWide: true,
            cell: ({ test, reason }) => (
              <>
                <TestName base={base} test={test} />
                <span className="wrap-anywhere mt-1 block text-xs">{shorten(reason, 140)}</span>
              </>
            ),
          },
          owner: { header: "Owner", isSortable: true, cell: ({ ownerName }) => ownerName ?? <Nothing /> },
          since: timeColumn("Since", "startedAt"),
          fix_by: {
            header: "Fix by",
            isSortable: true,
            cell: ({ fixBy }) => <Day of={fixBy} />,
          },
          progress: {
            header: "Clean runs",
            isSortable: true,
            cell: ({ cleanRuns, endedAt }) =>
              endedAt && cleanRuns.length === 0 ? <Nothing /> : <CleanRunCount runs={cleanRuns} />,
          },
          state: {
            header: "State",
            cell: (row) => (
              <div className="flex items-baseline justify-between gap-3">
                <span>
                  <Status of={row.state} />
                  <Aside>
                    <span className="flex gap-2">
                      <RemovalLink base={base} quarantine={row} /> <BugLink quarantine={row} />
                    </span>
                  </Aside>
                </span>
                {canReview &&
                  !row.endedAt &&
                  (row.state === "ready_to_return" ? (
                    <ActionButton reportsInDialog action={actions.returnTest.bind(null, row.id)}>
                      Return it
                    </ActionButton>
                  ) : (
                    <TermsButton actions={actions} test={row.test.id} quarantine={row.id}>
                      {row.ownerId ? "Change…" : "Name an owner…"}
                    </TermsButton>
                  ))}
              </div>
            ),
          },
        }}
      />
    </FlakyPage>
  );
});
