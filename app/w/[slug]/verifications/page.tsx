import { Plus } from "lucide-react";
import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Aside, NameLink, Nothing } from "@/components/ui/text";
import { labelsOf, VERDICT_MARKS } from "@/components/verification/marks";
import { cyclePath, verifyPath } from "@/components/verification/paths";
import { SOURCES, Standing } from "@/components/verification/standing";
import { denial } from "@/lib/engines/review/permissions";
import { REPAIRS_BRANCH } from "@/lib/services/demo/repairs/branch";
import { WALLET_REPOSITORY } from "@/lib/services/demo/wallet";
import { listVerifications } from "@/lib/services/verification/list";

export const metadata: Metadata = { title: "Verifications" };

const STATES = {
  running: "Running",
  waiting: "Needs you",
  needs_approval: "Needs approval",
  done: "Finished",
  failed: "Stopped",
  cancelled: "Cancelled",
};

export default workspacePage(async ({ ctx, base, query }) => {
  const canStart = !denial(ctx.grant, "draft");
  const first = ctx.workspace.isDemo && (
    <ButtonLink href={verifyPath(base, { repository: WALLET_REPOSITORY, subject: REPAIRS_BRANCH })}>
      Try it on a branch with six faults
    </ButtonLink>
  );
  return (
    <Page
      title="Verifications"
      lead="Each one runs a change for real, and tries to break it."
      actions={
        canStart && (
          <ButtonLink variant="primary" href={verifyPath(base)}>
            <Plus /> New verification
          </ButtonLink>
        )
      }
    >
      <Table
        base={base}
        name="verifications"
        label="Verifications"
        page={await listVerifications(ctx, query)}
        idOf={({ number }) => String(number)}
        filters={[
          { name: "verdict", label: "Verdict", any: "Any verdict", options: labelsOf(VERDICT_MARKS) },
          { name: "status", label: "State", any: "Any state", options: STATES },
          { name: "source", label: "Subject", any: "Any subject", options: SOURCES },
        ]}
        empty={
          <EmptyState title="No verifications yet" action={canStart && first}>
            A reviewer picks a branch, pull request or delivered proposal, and describes one good path through it.
            Winnow derives the rest.
          </EmptyState>
        }
        columns={{
          number: {
            header: "Verification",
            isSortable: true,
            isWide: true,
            cell: ({ number, title, source, progress }) => (
              <>
                <NameLink href={cyclePath(base, number)}>{title}</NameLink>
                <Aside>
                  Verification {number} · {progress ?? SOURCES[source]}
                </Aside>
              </>
            ),
          },
          verdict: { header: "Verdict", isSortable: true, cell: (cycle) => <Standing cycle={cycle} /> },
          repository: { header: "Repository", isSortable: true, cell: ({ repository }) => repository },
          failed: {
            header: "Scenarios failed",
            isNumeric: true,
            cell: ({ counts }) => (counts?.scenarios ? `${counts.failed} of ${counts.scenarios}` : <Nothing />),
          },
          fixes: { header: "Fixes", isNumeric: true, cell: ({ counts }) => counts?.fixes || <Nothing /> },
          createdBy: { header: "Started by", cell: ({ createdBy }) => createdBy },
          updated: timeColumn("Updated", "updatedAt"),
        }}
      />
    </Page>
  );
});
