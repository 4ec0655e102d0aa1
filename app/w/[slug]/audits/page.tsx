import { Plus } from "lucide-react";
import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { auditPath } from "@/components/audit/paths";
import { PullRequestMode } from "@/components/audit/pull-request-mode";
import { SOURCES, Standing } from "@/components/audit/standing";
import { verdictOptions } from "@/components/audit/verdicts";
import { timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Aside, NameLink, Nothing } from "@/components/ui/text";
import { denial } from "@/lib/engines/review/permissions";
import { listAudits } from "@/lib/services/audit/list";
import { modeOf } from "@/lib/services/audit/pull-request/report";
import { setAuditModeAction } from "./actions";

export const metadata: Metadata = { title: "Audits" };

export default workspacePage(async ({ ctx, slug, base, query }) => (
  <Page
    title="Audits"
    lead="What finished work claims, beside what its tests show."
    actions={
      !denial(ctx.grant, "draft") && (
        <ButtonLink variant="primary" href={`${base}/audits/new`}>
          <Plus /> New audit
        </ButtonLink>
      )
    }
  >
    <Table
      base={base}
      name="audits"
      label="Audits"
      page={await listAudits(ctx, query)}
      idOf={({ number }) => String(number)}
      filters={[
        {
          name: "verdict",
          label: "Verdict",
          any: "Any verdict",
          options: verdictOptions("FAIL", "PARTIAL", "BLOCKED", "PASS"),
        },
        { name: "source", label: "Subject", any: "Any subject", options: SOURCES },
      ]}
      empty={
        <EmptyState title="No audits yet">
          Each pull request is audited as it opens and changes. A reviewer can also audit a range of commits, or a
          folder of tasks.
        </EmptyState>
      }
      columns={{
        number: {
          header: "Audit",
          isSortable: true,
          isWide: true,
          cell: ({ number, title, source, pullRequest }) => (
            <>
              <NameLink href={auditPath(base, number)}>{title}</NameLink>
              <Aside>
                Audit {number} · {SOURCES[source]}
                {pullRequest && `, ${pullRequest.isOpen ? "open" : "no longer open"}`}
              </Aside>
            </>
          ),
        },
        verdict: { header: "Verdict", isSortable: true, cell: (audit) => <Standing audit={audit} /> },
        repository: { header: "Repository", isSortable: true, cell: ({ repository }) => repository },
        flags: { header: "Red flags", isNumeric: true, cell: ({ counts }) => counts?.flags ?? <Nothing /> },
        reopened: {
          header: "Tasks to reopen",
          isNumeric: true,
          cell: ({ counts }) => (counts?.tasks ? `${counts.reopened} of ${counts.tasks}` : <Nothing />),
        },
        createdBy: { header: "Started by", cell: ({ createdBy }) => createdBy },
        updated: timeColumn("Updated", "updatedAt"),
      }}
    />
    <PullRequestMode
      mode={modeOf(ctx.workspace)}
      change={denial(ctx.grant, "configure") ? null : setAuditModeAction.bind(null, slug)}
    />
  </Page>
));
