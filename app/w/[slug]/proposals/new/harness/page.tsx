import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { workspacePage } from "@/app/_server/pages";
import { TargetFields } from "@/components/harness/new-plan/target-fields";
import { ActionForm } from "@/components/ui/action-form";
import { Choice, SelectField, TextArea, TextField } from "@/components/ui/field";
import { Page } from "@/components/ui/page";
import { denial } from "@/lib/engines/review/permissions";
import { listAgents } from "@/lib/services/agents/settings";
import { repositoryWithMostFindings } from "@/lib/services/harness/scan/list";
import { codeRepositoryNames } from "@/lib/services/harness/scan/status";
import { draftHarnessPlanAction, previewTargetsAction } from "./actions";

export const metadata: Metadata = { title: "New harness plan" };

export default workspacePage(async ({ ctx, slug, base, searchParams }) => {
  const repositories = await codeRepositoryNames(ctx);
  const wanted = searchParams.repository ?? (await repositoryWithMostFindings(ctx));
  const repository = repositories.find((name) => name === wanted) ?? repositories[0] ?? notFound();
  const agents = (await listAgents(ctx, "review")).map(({ name }) => [name, name]);
  return (
    <Page
      isNarrow
      parent={{ label: "Proposals", href: `${base}/proposals` }}
      title="New harness plan"
      lead="Winnow reviews the test files that you choose, and proposes what to delete, fold together or rewrite. Nothing is edited until the plan is approved."
    >
      <ActionForm
        action={draftHarnessPlanAction.bind(null, slug)}
        submit="Draft the plan"
        blockedBy={denial(ctx.grant, "draft")}
      >
        <TargetFields
          repositories={repositories}
          initial={{ repository, targets: [searchParams.target ?? []].flat().join("\n") }}
          preview={previewTargetsAction.bind(null, slug)}
        />
        <TextField label="Goal" name="goal" hint="Optional. What the reviews should keep in mind." />
        <details className="space-y-3 py-1">
          <summary className="cursor-pointer font-medium">Scope limits, validation and review</summary>
          <div className="grid gap-3 sm:grid-cols-2">
            <TextArea
              label="Production code that it may edit"
              name="production"
              spellCheck={false}
              placeholder="None"
              hint="Files, folders or globs, one on each line. A reviewer still approves each file by name."
            />
            <TextArea
              label="Shared helpers that it may edit"
              name="sharedHelpers"
              spellCheck={false}
              placeholder="None"
              hint="Those that tests outside the targets use too. Adding to one needs no entry."
            />
          </div>
          <TextField
            label="Test command"
            name="testCommand"
            spellCheck={false}
            placeholder="The narrowest that runs the targets"
            hint="It validates the change. A command that Winnow does not know must be confirmed before it runs."
          />
          {agents.length > 0 && (
            <SelectField
              label="Reviewed by"
              name="reviewAgent"
              className="max-w-sm"
              options={{ "": "Winnow's own rules", ...Object.fromEntries(agents) }}
              hint="An agent command's review is added to Winnow's own."
            />
          )}
          {!denial(ctx.grant, "administer") && (
            <Choice
              type="checkbox"
              name="autoApprove"
              label="Approve it without a review"
              hint="Recorded as a bypass in your name. Refusals and validation still apply."
            />
          )}
        </details>
      </ActionForm>
    </Page>
  );
});
