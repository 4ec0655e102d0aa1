import { z } from "zod";
import type { Role } from "@/lib/engines/review/permissions";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { asKey, emailField, roleField } from "../fields";

export const RULE_LABELS = {
  email: "Email address",
  domain: "Email domain",
  github_login: "GitHub login",
  github_organisation: "GitHub organisation",
};
export type RuleKind = keyof typeof RULE_LABELS;

export interface RuleRow {
  id: string;
  kind: RuleKind;
  value: string;
  role: Role;
}

const nameField = (pattern: RegExp, advice: string) =>
  z
    .string()
    .trim()
    .toLowerCase()
    .overwrite((text) => text.replace(/^@/, ""))
    .regex(pattern, advice);
const githubName = nameField(/^[a-z\d][\w-]{0,38}$/, "Give the name as it is in a GitHub address, such as octo-org.");

const VALUE_FIELDS: Record<RuleKind, z.ZodType<string>> = {
  email: emailField,
  domain: nameField(/^(?=.{1,150}$)[a-z\d-]+(?:\.[a-z\d-]+)+$/, "Give one whole domain, such as example.com."),
  github_login: githubName,
  github_organisation: githubName,
};

const ruleInput = z.object({
  kind: z.enum(Object.keys(RULE_LABELS) as RuleKind[], "Choose what the entry matches."),
  value: z.string(),
  role: roleField,
});

export const describeRule = ({ kind, value }: { kind: string; value: string }): string =>
  `the ${RULE_LABELS[kind as RuleKind].replace("Email", "email")} ${value}`;

export async function listAllowRules(ctx: WorkspaceContext): Promise<RuleRow[]> {
  authorize(ctx, "administer");
  const rules = await ctx.db.allowRule.findMany({
    where: { workspaceId: ctx.workspace.id },
    orderBy: [{ kind: "asc" }, { value: "asc" }],
  });
  return rules.map(({ id, kind, value, role }) => ({ id, kind: kind as RuleKind, value, role: role as Role }));
}

export async function addAllowRule(ctx: WorkspaceContext, input: unknown): Promise<void> {
  authorize(ctx, "administer");
  const { kind, role, value: typed } = parseInput(ruleInput, input);
  const rule = { workspaceId: ctx.workspace.id, kind, role, value: parseInput(VALUE_FIELDS[kind], typed) };
  await ctx.db.$transaction(async (tx) => {
    const { count } = await tx.allowRule.createMany({ data: rule, skipDuplicates: true });
    if (count === 0) throw new ServiceError("conflict", `The allow-list already has ${describeRule(rule)}.`);
    await recordActivity(tx, ctx, { action: "access.rule_added", summary: `Allowed ${describeRule(rule)} as ${role}` });
  });
}

export async function removeAllowRule(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "administer");
  await ctx.db.$transaction(async (tx) => {
    const where = { id: asKey(id), workspaceId: ctx.workspace.id };
    const rule = found(await tx.allowRule.findFirst({ where }), "That entry");
    await tx.allowRule.deleteMany({ where });
    await recordActivity(tx, ctx, {
      action: "access.rule_removed",
      summary: `Took ${describeRule(rule)} off the allow-list`,
    });
  });
}
