import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { resetDemoAction } from "@/app/connect/actions";
import { IncomingWebhook } from "@/components/settings/incoming-webhook";
import { RepositoriesForm } from "@/components/settings/repositories-form";
import { RepositoryList } from "@/components/settings/repository-list";
import { SettingsPage } from "@/components/settings/settings-page";
import { ActionButton } from "@/components/ui/action-button";
import { Section } from "@/components/ui/section";
import { denial } from "@/lib/engines/review/permissions";
import { siteOf } from "@/lib/formats/repository-address";
import { isOwner } from "@/lib/services/context";
import { getIncomingWebhook } from "@/lib/services/incoming-webhook/secret";
import { listRepositories } from "@/lib/services/workspaces/change-repositories";
import {
  changeRepositoriesAction,
  inspectChangeAction,
  removeWorkspaceAction,
  revealWebhookSecretAction,
  rotateWebhookSecretAction,
} from "./actions";

export const metadata: Metadata = { title: "Settings" };

const RESETTING = {
  title: "Reset the demo?",
  consequence: "Its repositories are made afresh, and its proposals, tokens and activity are deleted.",
};

export default workspacePage(async ({ ctx, slug, base, query }) => {
  const repositories = await listRepositories(ctx);
  const { name, isDemo } = ctx.workspace;
  const removal = {
    title: `Remove ${name}?`,
    consequence: `Winnow deletes its proposals, local pull requests and activity for good.${isDemo ? "" : " Your repositories are not touched."}`,
  };
  return (
    <SettingsPage base={base} tab="Repositories">
      <RepositoryList repositories={repositories} />
      {repositories.some(({ url }) => url) && !denial(ctx.grant, "administer") && (
        <IncomingWebhook
          webhook={await getIncomingWebhook(ctx)}
          reveal={revealWebhookSecretAction.bind(null, slug)}
          rotate={rotateWebhookSecretAction.bind(null, slug)}
        />
      )}
      {isOwner(ctx) && (
        <>
          <Section title="Change the repositories" lead="Leave a location empty to drop that repository.">
            <RepositoriesForm
              key={ctx.workspace.id}
              submit="Save repositories"
              initial={repositories.map(({ role, location, defaultBranch, forge, credential }) => ({
                role,
                location: location ?? "",
                branch: defaultBranch,
                forge,
                stored: credential && { ...credential, site: siteOf({ location: location ?? "", forge }) },
              }))}
              inspect={inspectChangeAction.bind(null, slug)}
              save={changeRepositoriesAction.bind(null, slug, query.filters.next ?? "")}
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
