import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { CommandFields } from "@/components/settings/command-fields";
import { SettingsPage } from "@/components/settings/settings-page";
import { ActionButton } from "@/components/ui/action-button";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { denial } from "@/lib/engines/review/permissions";
import { enablingDenial, listCommandSettings } from "@/lib/services/commands/settings";
import { suggestSettings } from "@/lib/services/commands/suggest";
import { isOwner } from "@/lib/services/context";
import { disableCommandsAction, emptyCacheAction, enableCommandsAction } from "./actions";

export const metadata: Metadata = { title: "Commands" };

export default workspacePage(async ({ ctx, slug, base, query }) => {
  const denied = denial(ctx.grant, "administer");
  if (denied)
    return (
      <SettingsPage base={base} tab="Commands">
        <EmptyState title="Commands are for admins">{denied}</EmptyState>
      </SettingsPage>
    );
  const all = await listCommandSettings(ctx);
  const forms = await Promise.all(
    all.map(async (settings) => ({ settings, suggested: await suggestSettings(ctx, settings) })),
  );
  return (
    <SettingsPage base={base} tab="Commands">
      <Callout tone="warn" title="Running a repository's commands is running its code">
        <p>
          Winnow needs them to test a change, diagnose a flaky test, or run the checks of an audit. They run in a
          throwaway checkout, but as the server's own account: without a wrapper such as a container, whoever can push
          to the repository or start a verification can read what Winnow can.
        </p>
      </Callout>
      {forms.map(({ settings, suggested }, index) => {
        const { repository, isEnabled, keepsCache } = settings;
        return (
          <details key={repository} open={index === 0} className="rounded-lg border">
            <summary className="wrap-anywhere px-3 py-2.5 font-semibold">
              <span className="mr-2">{repository}</span>
              <Badge tone={isEnabled ? "good" : "neutral"}>{isEnabled ? "On" : "Off"}</Badge>
            </summary>
            <div className="border-t p-3">
              <ActionForm
                submit={isEnabled ? "Save" : "Turn commands on"}
                action={enableCommandsAction.bind(null, slug, repository)}
                blockedBy={enablingDenial(ctx, settings)}
              >
                <input type="hidden" name="next" value={query.filters.next ?? ""} />
                <CommandFields settings={settings} suggested={suggested} isOwner={isOwner(ctx)} />
              </ActionForm>
            </div>
            {isEnabled && (
              <div className="flex flex-wrap gap-2 border-t p-3">
                {keepsCache && (
                  <ActionButton reportsInDialog action={emptyCacheAction.bind(null, slug, repository)}>
                    Empty the cache
                  </ActionButton>
                )}
                <ActionButton variant="danger" action={disableCommandsAction.bind(null, slug, repository)}>
                  Turn commands off
                </ActionButton>
              </div>
            )}
          </details>
        );
      })}
    </SettingsPage>
  );
});
