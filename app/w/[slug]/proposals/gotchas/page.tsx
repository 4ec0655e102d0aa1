import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { proposalColumn, timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Aside } from "@/components/ui/text";
import { denial } from "@/lib/engines/review/permissions";
import { settingsOf } from "@/lib/services/config/layers";
import { listGotchaPage } from "@/lib/services/dispatch/tables";
import { archiveGotchaAction, restoreGotchaAction } from "./actions";

export const metadata: Metadata = { title: "Gotchas" };

const FILTERS = [
  { name: "state", label: "State", any: "Any state", options: { active: "Active", archived: "Archived" } },
];

export default workspacePage(async ({ ctx, slug, base, query }) => {
  const mayShelve = !denial(ctx.grant, "review");
  return (
    <Page
      title="Gotchas"
      parent={{ label: "Proposals", href: `${base}/proposals` }}
      lead={`Lessons from repairs, which go out with later work on the same paths. Past ${settingsOf(ctx.workspace).gotchas_max} in a repository, the least used are archived.`}
    >
      <Table
        base={base}
        name="gotchas"
        label="Gotchas"
        page={await listGotchaPage(ctx, query)}
        idOf={({ id }) => id}
        filters={FILTERS}
        empty={
          <EmptyState title="No gotchas yet">
            Dispatch a task plan or a harness plan to an agent command. One is recorded when its repair makes a failing
            test pass.
          </EmptyState>
        }
        columns={{
          lesson: {
            header: "Lesson",
            isWide: true,
            cell: ({ id, lesson, paths, archivedAt }) => (
              <div className="flex items-start justify-between gap-3">
                <p>
                  {lesson}
                  <Aside>{paths.join(", ")}</Aside>
                </p>
                {mayShelve && (
                  <ActionButton
                    reportsInDialog
                    action={(archivedAt ? restoreGotchaAction : archiveGotchaAction).bind(null, slug, id)}
                  >
                    {archivedAt ? "Restore" : "Archive"}
                  </ActionButton>
                )}
              </div>
            ),
          },
          state: {
            header: "State",
            cell: ({ archivedAt }) => (archivedAt ? <Badge>Archived</Badge> : <Badge tone="good">Active</Badge>),
          },
          repository: { header: "Repository", isSortable: true, cell: ({ repository }) => repository },
          uses: { header: "Uses", isSortable: true, isNumeric: true, cell: ({ uses }) => uses },
          proposal: proposalColumn(base),
          createdAt: timeColumn("Recorded", "createdAt"),
        }}
      />
    </Page>
  );
});
