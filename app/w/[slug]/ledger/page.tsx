import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { KIND_OPTIONS, KindBadge, KindCounts, placeOf, pullRequestOf } from "@/components/ledger/parts";
import { timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Aside, NameLink, Nothing } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import { denial } from "@/lib/engines/review/permissions";
import { shorten } from "@/lib/formats/text";
import { getLedgerSummary, listLedger } from "@/lib/services/ledger/read";
import { restoreEntryAction } from "./actions";

export const metadata: Metadata = { title: "Ledger" };

const FILTERS = [
  { name: "kind", label: "Kind", any: "Any kind", options: KIND_OPTIONS },
  { name: "state", label: "State", any: "Any state", options: { out: "Still out", ended: "Back or ended" } },
];

export default workspacePage(async ({ ctx, slug, base, query }) => {
  const { counts, isUpdating } = await getLedgerSummary(ctx);
  const mayRestore = !denial(ctx.grant, "draft");
  return (
    <Page
      title="Ledger"
      badge={isUpdating && <Badge>Updating</Badge>}
      lead="Every test that stopped protecting the code, and who decided that."
    >
      <KindCounts base={base} counts={counts} />
      <Table
        base={base}
        name="ledger"
        label="Entries"
        page={await listLedger(ctx, query)}
        idOf={({ id }) => id}
        filters={FILTERS}
        empty={
          <EmptyState title="No test has stopped protecting the code">
            One appears here when it is retired, merged, skipped or quarantined, or stops being reported. Add results
            from CI, so that Winnow can tell.
          </EmptyState>
        }
        columns={{
          test: {
            header: "Test",
            isSortable: true,
            cell: (entry) => (
              <span className="wrap-anywhere block min-w-44 whitespace-normal lg:w-64">
                <NameLink href={`${base}/ledger/${entry.id}`}>{entry.title || "(no name)"}</NameLink>{" "}
                {entry.variant && <Badge>{shorten(entry.variant, 30)}</Badge>}
                <Aside>{placeOf(entry)}</Aside>
              </span>
            ),
          },
          kind: { header: "Kind", isSortable: true, cell: (entry) => <KindBadge entry={entry} /> },
          why: {
            header: "Why",
            isWide: true,
            cell: ({ id, why, endedAt, ending, canBeRestored }) => (
              <div className="grid grid-cols-[minmax(0,1fr)_max-content] items-start gap-3">
                <p className="wrap-anywhere">
                  {shorten(why, 200)}
                  {endedAt && (
                    <Aside>
                      <Time of={endedAt} /> · {shorten(ending ?? "", 200)}
                    </Aside>
                  )}
                </p>
                {canBeRestored && mayRestore && (
                  <ActionButton reportsInDialog action={restoreEntryAction.bind(null, slug, id)}>
                    Restore
                  </ActionButton>
                )}
              </div>
            ),
          },
          who: { header: "Who", isSortable: true, cell: ({ who }) => (who ? shorten(who, 30) : <Nothing />) },
          at: timeColumn("When", "at"),
          pullRequest: { header: "Pull request", cell: (entry) => pullRequestOf(entry) ?? <Nothing /> },
        }}
      />
    </Page>
  );
});
