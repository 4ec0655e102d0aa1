import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { proposalColumn, timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/field";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { Status, statusOptions } from "@/components/ui/status";
import { Aside, NameLink, Nothing } from "@/components/ui/text";
import { denial } from "@/lib/engines/review/permissions";
import { listDeliveries } from "@/lib/services/delivery/read";
import { getPulse } from "@/lib/services/workspaces/pulse";
import { followPullRequestAction } from "./actions";

export const metadata: Metadata = { title: "Deliveries" };

export default workspacePage(async ({ ctx, slug, base, query }) => (
  <Page title="Deliveries" lead="Where each pull request stands, and which merged ones still need their event.">
    <Table
      base={base}
      name="deliveries"
      label="Deliveries"
      page={await listDeliveries(ctx, query)}
      idOf={({ id }) => id}
      filters={[
        {
          name: "state",
          label: "State",
          any: "Any state",
          options: statusOptions("open", "merged", "emitted", "no_event", "closed"),
        },
      ]}
      empty={<EmptyState title="No pull requests yet">Approving a proposal opens one.</EmptyState>}
      columns={{
        title: {
          header: "Pull request",
          isSortable: true,
          isWide: true,
          cell: ({ id, number, title, branch }) => (
            <>
              <NameLink href={`${base}/deliveries/${id}`}>
                {title} <span className="font-normal text-muted">#{number}</span>
              </NameLink>
              <Aside>{branch}</Aside>
            </>
          ),
        },
        state: {
          header: "State",
          isSortable: true,
          cell: ({ state, objection }) => (
            <>
              <Status of={state} /> {objection && state === "open" && <Badge tone="bad">Not safe to merge</Badge>}
            </>
          ),
        },
        event: { header: "Event", cell: ({ eventPlace }) => eventPlace ?? <Nothing /> },
        proposal: proposalColumn(base),
        updatedAt: timeColumn("Updated", "updatedAt"),
      }}
    />
    {(await getPulse(ctx)).hasSpecs && (
      <Section
        title="Another pull request"
        lead="The event of any merged curation pull request can be fired, even one that Winnow did not open."
        className="max-w-2xl"
      >
        <ActionForm
          isInline
          variant="secondary"
          submit="Preview its event"
          action={followPullRequestAction.bind(null, slug)}
          blockedBy={denial(ctx.grant, "emit")}
        >
          <TextField label="Pull request URL" name="url" type="url" className="min-w-56 flex-1" required />
        </ActionForm>
      </Section>
    )}
  </Page>
));
