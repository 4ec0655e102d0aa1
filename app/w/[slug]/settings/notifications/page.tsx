import type { Metadata } from "next";
import type { ReactNode } from "react";
import { workspacePage } from "@/app/_server/pages";
import { EndpointFields, EndpointSummary, SendSummary } from "@/components/settings/notifications";
import { SettingsPage } from "@/components/settings/settings-page";
import { ActionButton } from "@/components/ui/action-button";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { Row, Rows, Section } from "@/components/ui/section";
import { denial } from "@/lib/engines/review/permissions";
import { type EndpointRow, listEndpoints } from "@/lib/services/notifications/endpoints";
import { listSends } from "@/lib/services/notifications/sends";
import {
  addEndpointAction,
  pauseEndpointAction,
  removeEndpointAction,
  retrySendAction,
  testEndpointAction,
} from "./actions";

export const metadata: Metadata = { title: "Notifications" };

function EndpointButtons({
  slug,
  endpoint: { id, host, isPaused },
}: {
  slug: string;
  endpoint: EndpointRow;
}): ReactNode {
  return (
    <>
      <ActionButton reportsInDialog action={testEndpointAction.bind(null, slug, id)}>
        Test
      </ActionButton>
      <ActionButton reportsInDialog action={pauseEndpointAction.bind(null, slug, id, !isPaused)}>
        {isPaused ? "Resume" : "Pause"}
      </ActionButton>
      <ActionButton
        variant="danger"
        action={removeEndpointAction.bind(null, slug, id)}
        confirm={{ title: `Remove the endpoint at ${host}?`, consequence: "Messages that wait for it are dropped." }}
      >
        Remove
      </ActionButton>
    </>
  );
}

export default workspacePage(async ({ ctx, slug, base }) => {
  const denied = denial(ctx.grant, "administer");
  if (denied)
    return (
      <SettingsPage base={base} tab="Notifications">
        <EmptyState title="Notifications are for admins">{denied}</EmptyState>
      </SettingsPage>
    );
  const [endpoints, sends] = [await listEndpoints(ctx), await listSends(ctx)];
  return (
    <SettingsPage base={base} tab="Notifications">
      {endpoints.length > 0 && (
        <Section title="Endpoints">
          <Rows>
            {endpoints.map((endpoint) => (
              <Row key={endpoint.id} end={<EndpointButtons slug={slug} endpoint={endpoint} />}>
                <EndpointSummary {...endpoint} />
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      <Section title="Add an endpoint" lead="Tell a Slack channel, or a service of your own, what happens here.">
        <ActionForm clearsOnSuccess submit="Add endpoint" action={addEndpointAction.bind(null, slug)}>
          <EndpointFields />
        </ActionForm>
      </Section>
      {sends.length > 0 && (
        <Section title="Recent sends">
          <Rows>
            {sends.map((send) => (
              <Row
                key={send.id}
                end={
                  send.error && (
                    <ActionButton reportsInDialog action={retrySendAction.bind(null, slug, send.id)}>
                      Retry
                    </ActionButton>
                  )
                }
              >
                <SendSummary {...send} />
              </Row>
            ))}
          </Rows>
        </Section>
      )}
    </SettingsPage>
  );
});
