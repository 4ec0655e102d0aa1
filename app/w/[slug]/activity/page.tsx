import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { proposalColumn, timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { NameLink } from "@/components/ui/text";
import { listActivity } from "@/lib/services/activity/read";

export const metadata: Metadata = { title: "Activity" };

const AREAS = {
  review: "Reviews",
  quarantine: "Quarantines",
  audit: "Audits",
  verification: "Verifications",
  gate: "Checks",
  delivery: "Deliveries",
  event: "Events",
  scan: "Scans",
  results: "Results",
  webhook: "Webhooks",
  notification: "Notifications",
  settings: "Settings",
  access: "Access",
};

export default workspacePage(async ({ ctx, base, query }) => {
  const { proposal } = query.filters;
  return (
    <Page
      title="Activity"
      lead={
        proposal
          ? `Everything about proposal #${proposal}.`
          : "Who did what, and how each check came out. Entries cannot be changed or removed."
      }
      actions={proposal && <ButtonLink href={`${base}/activity`}>Show all activity</ButtonLink>}
    >
      <Table
        base={base}
        name="activity"
        label="Activity"
        page={await listActivity(ctx, query)}
        idOf={({ id }) => String(id)}
        filters={[
          { name: "area", label: "Area", any: "Everything", options: AREAS },
          {
            name: "actor",
            label: "By",
            any: "By anyone",
            options: { user: "By people", token: "By tokens", webhook: "By webhooks", system: "By Winnow" },
          },
        ]}
        empty={<EmptyState title="Nothing is on record">Each scan, decision and delivery adds an entry.</EmptyState>}
        columns={{
          summary: {
            header: "What",
            isWide: true,
            cell: ({ id, summary }) => (
              <NameLink className="font-normal" href={`${base}/activity/${id}`}>
                {summary}
              </NameLink>
            ),
          },
          action: {
            header: "Action",
            isSortable: true,
            cell: ({ action }) => <span className="font-mono text-muted text-xs">{action}</span>,
          },
          proposal: proposalColumn(base),
          actor: {
            header: "Who",
            isSortable: true,
            cell: ({ actorName, actorType }) => (
              <>
                {actorName} {actorType === "token" && <Badge>Token</Badge>}
                {actorType === "webhook" && <Badge>Webhook</Badge>}
              </>
            ),
          },
          at: timeColumn("When", "at"),
        }}
      />
    </Page>
  );
});
