import type { ReactNode } from "react";
import { ROLE_OPTIONS } from "@/components/settings/roles";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Options } from "@/components/ui/field";
import { Row, Rows, Section } from "@/components/ui/section";
import { Aside } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import { listWaiting } from "@/lib/services/access/waiting";
import type { WorkspaceContext } from "@/lib/services/context";
import { giveRoleAction } from "./actions";

export async function Waiting({ ctx }: { ctx: WorkspaceContext }): Promise<ReactNode> {
  const people = await listWaiting(ctx);
  if (people.length === 0) return null;
  return (
    <Section
      title="Signed in, with no role here"
      lead="People choose their own names, so go by the account under each."
    >
      <Rows>
        {people.map(({ id, name, identity, emails, lastSignInAt, wasRemoved }) => (
          <Row
            key={id}
            end={
              <ActionForm
                isInline
                variant="secondary"
                submit="Give role"
                action={giveRoleAction.bind(null, ctx.workspace.slug, id)}
              >
                <select name="role" aria-label={`Role for ${name}`} className="control" defaultValue="viewer">
                  <Options of={ROLE_OPTIONS} />
                </select>
              </ActionForm>
            }
          >
            <span className="flex flex-wrap gap-1.5 font-medium">
              {name} {wasRemoved && <Badge tone="warn">Removed earlier</Badge>}
            </span>
            <Aside>
              {[identity, ...emails.filter((email) => !identity.startsWith(email))].join(" · ")}
              {emails.length === 0 && " · no verified address"} · <Time of={lastSignInAt} />
            </Aside>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
