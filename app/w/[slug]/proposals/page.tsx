import { ClipboardCheck } from "lucide-react";
import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { StartPass } from "@/components/curation/start-pass";
import { DISPATCH_MARKS } from "@/components/dispatch/marks";
import { dispatchPath, gotchasPath } from "@/components/dispatch/paths";
import { StartPlan } from "@/components/harness/candidates/frame";
import { timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { MarkBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Status, statusOptions } from "@/components/ui/status";
import { NameLink } from "@/components/ui/text";
import { denial } from "@/lib/engines/review/permissions";
import { kindLabels } from "@/lib/services/proposals/kinds";
import { listProposals } from "@/lib/services/proposals/list";
import { getPulse } from "@/lib/services/workspaces/pulse";

export const metadata: Metadata = { title: "Proposals" };

const STATES = {
  open: "Unfinished",
  ...statusOptions("in_review", "stale", "needs_input", "failed", "pr_open", "merged", "declined"),
  emitted: "Finished",
};

export default workspacePage(async ({ ctx, base, query }) => {
  const { hasSpecs, hasCode } = await getPulse(ctx);
  return (
    <Page
      title="Proposals"
      lead="What waits for approval, and what became of the rest."
      actions={
        <>
          {hasCode && (
            <ButtonLink variant="quiet" href={gotchasPath(base)}>
              Gotchas
            </ButtonLink>
          )}
          {hasCode && !denial(ctx.grant, "draft") && (
            <ButtonLink href={`${base}/proposals/new/task-plan`}>
              <ClipboardCheck /> Check a task plan
            </ButtonLink>
          )}
          {hasCode && <StartPlan isPrimary={!hasSpecs} base={base} grant={ctx.grant} />}
          {hasSpecs && <StartPass base={base} grant={ctx.grant} />}
        </>
      }
    >
      <Table
        base={base}
        name="proposals"
        label="Proposals"
        page={await listProposals(ctx, query)}
        idOf={({ number }) => String(number)}
        filters={[
          { name: "state", label: "State", any: "Any state", options: STATES },
          { name: "kind", label: "Kind", any: "Any kind", options: kindLabels(hasSpecs) },
        ]}
        empty={
          <EmptyState title="No proposals yet">
            {(hasSpecs || hasCode) &&
              `Start ${hasSpecs ? "a pass" : "a harness plan"} to review the candidates together. `}
            To remove one test, go to its page.
          </EmptyState>
        }
        columns={{
          number: {
            header: "Proposal",
            isSortable: true,
            isWide: true,
            cell: ({ number, title }) => (
              <NameLink href={`${base}/proposals/${number}`}>
                {title} <span className="font-normal text-muted">#{number}</span>
              </NameLink>
            ),
          },
          kind: { header: "Kind", isSortable: true, cell: ({ kind }) => kind },
          state: {
            header: "State",
            isSortable: true,
            cell: ({ number, state, endedWithoutEvent, dispatch }) => (
              <span className="flex gap-1.5">
                <Status of={endedWithoutEvent ? "no_event" : state} />
                {dispatch && (
                  <Link href={dispatchPath(base, number)}>
                    <MarkBadge mark={DISPATCH_MARKS[dispatch]} subject="Dispatch" />
                  </Link>
                )}
              </span>
            ),
          },
          items: { header: "Items", isNumeric: true, cell: ({ items }) => items },
          decided: { header: "Decided", isNumeric: true, cell: ({ decided }) => decided },
          createdBy: { header: "Started by", isSortable: true, cell: ({ createdBy }) => createdBy },
          updatedAt: timeColumn("Updated", "updatedAt"),
        }}
      />
    </Page>
  );
});
