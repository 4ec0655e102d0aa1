import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { workspacePage } from "@/app/_server/pages";
import { TaskChoice } from "@/components/curation/task-choice";
import { ScanNotices } from "@/components/shell/notices";
import { ActionForm } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/field";
import { Page } from "@/components/ui/page";
import { denial } from "@/lib/engines/review/permissions";
import { plural } from "@/lib/formats/text";
import { settingsOf } from "@/lib/services/config/layers";
import { listOpenTasks } from "@/lib/services/curation/list-tasks";
import { getPulse } from "@/lib/services/workspaces/pulse";
import { draftPassAction } from "../actions";

export const metadata: Metadata = { title: "Start a pass" };

export default workspacePage(async ({ ctx, slug, base, searchParams }) => {
  if (!(await getPulse(ctx)).hasSpecs) redirect(`${base}/proposals/new/harness`);
  const tasks = await listOpenTasks(ctx);
  const candidates = String(searchParams.candidates ?? "");
  const scope = candidates
    ? `the ${plural(candidates.split(",").length, "candidate")} that you picked`
    : "the candidates";
  return (
    <Page
      isNarrow
      parent={{ label: "Proposals", href: `${base}/proposals` }}
      title="Start a pass"
      lead={`Winnow scans the latest commits and gathers ${scope} into one review. No plan changes until it is approved.`}
    >
      <ScanNotices base={base} />
      <ActionForm
        action={draftPassAction.bind(null, slug)}
        submit="Draft the pass"
        blockedBy={denial(ctx.grant, "draft")}
      >
        <input type="hidden" name="candidates" value={candidates} />
        <TaskChoice tasks={tasks} initial={String(searchParams.task ?? "")} />
        <TextField
          label="Most plans to change"
          name="budget"
          className="max-w-sm py-2"
          placeholder={String(settingsOf(ctx.workspace).scan_budget_plans)}
          hint='A number, or "all". The plans that were edited longest ago come first.'
        />
      </ActionForm>
    </Page>
  );
});
