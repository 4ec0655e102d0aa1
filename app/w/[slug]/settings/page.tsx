import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { inspectRepositoryAction, resetDemoAction } from "@/app/connect/actions";
import { RepositoriesForm } from "@/components/settings/repositories-form";
import { SettingsPage } from "@/components/settings/settings-page";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Row, Rows, Section } from "@/components/ui/section";
import { Aside, Code } from "@/components/ui/text";
import { isOwner } from "@/lib/services/context";
import { listRepositories } from "@/lib/services/workspaces/change-repositories";
import { changeRepositoriesAction, removeWorkspaceAction } from "./actions";

export const metadata: Metadata = { title: "Settings" };

const RESETTING = {
  title: "Reset the demo?",
  consequence: "Its repositories are made afresh, and its proposals, tokens and activity are deleted.",
};

export default workspacePage(async ({ ctx, slug, base }) => {
  const repositories = await listRepositories(ctx);
  const { name, isDemo } = ctx.workspace;
  const removal = {
    title: `Remove ${name}?`,
    consequence: `Winnow deletes its proposals, local pull requests and activity for good.${isDemo ? "" : " Your repositories are not touched."}`,
  };
  return (
    <SettingsPage base={base} tab="Repositories">
      <Rows>
        {repositories.map(({ role, name: repository, location, defaultBranch, scannedCommit, fetchError }) => (
          <Row
            key={`${role} ${location ?? repository}`}
            end={
              <Badge tone={fetchError ? "bad" : scannedCommit ? "good" : "neutral"}>
                {fetchError ? "Unreachable" : scannedCommit ? "Readable" : "Not scanned yet"}
              </Badge>
            }
          >
            <span className="mr-1 font-medium">{repository}</span> <Badge>{role}</Badge>
            <Aside>
              <Code>
                {defaultBranch}
                {scannedCommit && ` at ${scannedCommit.slice(0, 7)}`}
              </Code>
            </Aside>
            {fetchError && <p className="mt-1 text-bad">{fetchError}</p>}
          </Row>
        ))}
      </Rows>
      <Callout title="This workspace uses Winnow's local forge">
        Pull requests, labels and comments are kept and shown here. Events carry their true URLs, which Specfuse's own
        schemas reject: those accept github.com only.
      </Callout>
      {isOwner(ctx) && (
        <>
          <Section title="Change the repositories" lead="Leave a location empty to drop that repository.">
            <RepositoriesForm
              key={ctx.workspace.id}
              submit="Save repositories"
              initial={repositories.map(({ role, location, defaultBranch }) => ({
                role,
                location: location ?? "",
                branch: defaultBranch,
              }))}
              inspect={inspectRepositoryAction}
              save={changeRepositoriesAction.bind(null, slug)}
            />
          </Section>
          <div className="flex flex-wrap gap-2 border-t pt-5">
            {isDemo && (
              <ActionButton action={resetDemoAction} confirm={RESETTING}>
                Reset the demo
              </ActionButton>
            )}
            <ActionButton variant="danger" action={removeWorkspaceAction.bind(null, slug)} confirm={removal}>
              Remove this workspace
            </ActionButton>
          </div>
        </>
      )}
    </SettingsPage>
  );
});
