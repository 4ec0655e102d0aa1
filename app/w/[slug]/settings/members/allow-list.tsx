import type { ReactNode } from "react";
import { ROLE_OPTIONS } from "@/components/settings/roles";
import { ActionButton } from "@/components/ui/action-button";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { SelectField, TextField } from "@/components/ui/field";
import { Row, Rows, Section } from "@/components/ui/section";
import { Aside } from "@/components/ui/text";
import { listAllowRules, RULE_LABELS } from "@/lib/services/access/allow-list";
import type { WorkspaceContext } from "@/lib/services/context";
import { addAllowRuleAction, removeAllowRuleAction } from "./actions";

export async function AllowList({ ctx }: { ctx: WorkspaceContext }): Promise<ReactNode> {
  const { slug } = ctx.workspace;
  const rules = await listAllowRules(ctx);
  const providers = ctx.signInProviders.map(({ name }) => name).join(" or ");
  const { email, domain } = RULE_LABELS;
  const kinds = ctx.signInProviders.some(({ id }) => id === "github") ? RULE_LABELS : { email, domain };
  return (
    <Section
      title="Allow-list"
      lead={`Whoever matches an entry gets its role when they sign in with ${providers}, and needs no link. Only verified addresses count.`}
    >
      {rules.length > 0 && (
        <Rows>
          {rules.map(({ id, kind, value, role }) => (
            <Row
              key={id}
              end={
                <>
                  <Badge>{ROLE_OPTIONS[role]}</Badge>
                  <ActionButton
                    variant="danger"
                    action={removeAllowRuleAction.bind(null, slug, id)}
                    confirm={{
                      title: `Remove ${value} from the allow-list?`,
                      consequence:
                        "People who came in by it lose their role when they next sign in. To end it now, remove them too.",
                    }}
                  >
                    Remove
                  </ActionButton>
                </>
              }
            >
              <span className="font-medium">{value}</span>
              <Aside>{RULE_LABELS[kind]}</Aside>
            </Row>
          ))}
        </Rows>
      )}
      <ActionForm
        isInline
        clearsOnSuccess
        variant="secondary"
        submit="Allow"
        action={addAllowRuleAction.bind(null, slug)}
      >
        <SelectField label="Match by" name="kind" options={kinds} />
        <TextField label="Value" name="value" className="min-w-48 flex-1" autoComplete="off" required />
        <SelectField label="Role to give" name="role" defaultValue="viewer" options={ROLE_OPTIONS} />
      </ActionForm>
    </Section>
  );
}
