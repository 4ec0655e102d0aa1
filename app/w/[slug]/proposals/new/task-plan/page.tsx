import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { workspacePage } from "@/app/_server/pages";
import { NewPlanForm } from "@/components/task-plans/new-plan-form";
import { ActionForm } from "@/components/ui/action-form";
import { Page } from "@/components/ui/page";
import { Row, Rows, Section } from "@/components/ui/section";
import { Aside, Code } from "@/components/ui/text";
import { denial } from "@/lib/engines/review/permissions";
import { plural } from "@/lib/formats/text";
import { codeRepositoryNames } from "@/lib/services/harness/scan/status";
import { listUncheckedPlans } from "@/lib/services/task-plans/unchecked";
import { draftTaskPlanAction } from "../../actions";

export const metadata: Metadata = { title: "Check a task plan" };

export default workspacePage(async ({ ctx, slug, base }) => {
  const repositories = await codeRepositoryNames(ctx);
  if (repositories.length === 0) notFound();
  const [action, blockedBy] = [draftTaskPlanAction.bind(null, slug), denial(ctx.grant, "draft")];
  const unchecked = blockedBy ? [] : await listUncheckedPlans(ctx);
  return (
    <Page
      isNarrow
      parent={{ label: "Proposals", href: `${base}/proposals` }}
      title="Check a task plan"
      lead="Before anything is built, seven gates check a plan's paths, its order, and its claims that a change needs no new test."
    >
      {unchecked.length > 0 && (
        <Section title="Committed lately, and not checked">
          <Rows>
            {unchecked.map(({ repository, path, tasks }) => (
              <Row
                key={`${repository} ${path}`}
                end={
                  <ActionForm isInline action={action} submit="Check this one" variant="secondary">
                    <input type="hidden" name="repository" value={repository} />
                    <input type="hidden" name="path" value={path} />
                  </ActionForm>
                }
              >
                <Code>{path}</Code>
                <Aside>
                  {repository} · {plural(tasks, "task")}
                </Aside>
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      <NewPlanForm {...{ repositories, action, blockedBy }} />
    </Page>
  );
});
