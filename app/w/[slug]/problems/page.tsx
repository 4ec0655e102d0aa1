import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Table } from "@/components/table/table";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Nothing } from "@/components/ui/text";
import { listProblems } from "@/lib/services/suite/problems";

export const metadata: Metadata = { title: "Problems" };

export default workspacePage(async ({ ctx, base, query }) => (
  <Page
    parent={{ label: "Overview", href: base }}
    title="Problems"
    lead="What the latest scan could not read. Winnow proposes nothing that depends on it; mend it and push."
  >
    <Table
      base={base}
      name="problems"
      label="Problems"
      page={await listProblems(ctx, query)}
      idOf={({ file, line, message }) => `${file} ${line} ${message}`}
      empty={
        <EmptyState title="Everything was read">The latest scan met no broken plan, log or repository.</EmptyState>
      }
      columns={{
        file: {
          header: "File",
          isSortable: true,
          cell: ({ file }) => <span className="font-mono text-xs">{file}</span>,
        },
        line: { header: "Line", isNumeric: true, cell: ({ line }) => line || <Nothing /> },
        message: { header: "Cause", isWide: true, cell: ({ message }) => message },
      }}
    />
  </Page>
));
