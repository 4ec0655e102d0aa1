import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { SettingsPage } from "@/components/settings/settings-page";
import { ActionButton } from "@/components/ui/action-button";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Choice, Fieldset, TextField } from "@/components/ui/field";
import { Row, Rows, Section } from "@/components/ui/section";
import { Aside, Code } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import { denial, type TokenScope } from "@/lib/engines/review/permissions";
import { listTokens } from "@/lib/services/access/tokens";
import { createTokenAction, revokeTokenAction } from "../actions";

export const metadata: Metadata = { title: "Tokens" };

const SCOPES: Record<TokenScope, string> = {
  read: "Read candidates, proposals, deliveries, activity and settings",
  scan: "Start a scan",
  draft: "Draft a pass, with winnow curate",
  verify: "Start verifications, which run any command on the server",
  emit: "Fire a post-merge event, with winnow emit",
  upload: "Send test results, with winnow results upload",
  configure: "Change settings, with winnow config",
};

export default workspacePage(async ({ ctx, slug, base }) => {
  const denied = denial(ctx.grant, "administer");
  if (denied)
    return (
      <SettingsPage base={base} tab="Tokens">
        <EmptyState title="Tokens are for admins">{denied}</EmptyState>
      </SettingsPage>
    );
  const tokens = await listTokens(ctx);
  return (
    <SettingsPage base={base} tab="Tokens">
      {tokens.length > 0 && (
        <Rows>
          {tokens.map(({ id, name, scopes, createdBy, createdAt, lastUsedAt }) => (
            <Row
              key={id}
              end={
                <ActionButton
                  variant="danger"
                  action={revokeTokenAction.bind(null, slug, id)}
                  confirm={{ title: `Revoke ${name}?`, consequence: "Whatever uses it stops working at once." }}
                >
                  Revoke
                </ActionButton>
              }
            >
              <span className="flex flex-wrap gap-1.5 font-medium">
                {name}{" "}
                {scopes.map((scope) => (
                  <Badge key={scope}>{scope}</Badge>
                ))}
              </span>
              <Aside>
                Made by {createdBy} <Time of={createdAt} />.{" "}
                {lastUsedAt ? (
                  <>
                    Last used <Time of={lastUsedAt} />.
                  </>
                ) : (
                  "Never used."
                )}
              </Aside>
            </Row>
          ))}
        </Rows>
      )}
      <Section
        title="Create a token"
        lead="For the command line and CI. A token works in this workspace only, and can never approve or merge."
      >
        <ActionForm clearsOnSuccess submit="Create token" action={createTokenAction.bind(null, slug)}>
          <TextField label="Name" name="name" className="max-w-sm" placeholder="CI" autoComplete="off" required />
          <Fieldset legend="Scopes">
            {Object.entries(SCOPES).map(([scope, use]) => (
              <Choice
                key={scope}
                type="checkbox"
                name="scopes"
                value={scope}
                label={use}
                hint={<Code>{scope}</Code>}
                defaultChecked={scope === "read"}
              />
            ))}
          </Fieldset>
        </ActionForm>
      </Section>
    </SettingsPage>
  );
});
