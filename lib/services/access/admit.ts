import type { AllowRule, Identity, Transaction, User } from "@/lib/adapters/database/client";
import { ROLES, type Role } from "@/lib/engines/review/permissions";
import { recordActivity } from "../activity/record";
import { type Runtime, systemContext } from "../context";
import { describeRule, type RuleKind } from "./allow-list";
import type { ProviderAccount } from "./provider-account";
import { describeIdentity } from "./providers";

/** Something true of a person that a rule can name. The value may pass to someone else; the holder never does. */
interface Claim {
  kind: RuleKind;
  value: string;
  holder: string;
}

const keyOf = ({ issuer, subject }: { issuer: string; subject: string }): string => `${issuer} ${subject}`;

export function claimsOf(account: ProviderAccount): Claim[] {
  const { issuer, emails, login, organisations } = account;
  const claim = (kind: RuleKind, value: string, holder: string): Claim => ({
    kind,
    value: value.toLowerCase(),
    holder,
  });
  return [
    ...emails.map((email) => claim("email", email, `${keyOf(account)} ${email}`)),
    ...emails.map((email) => email.slice(email.indexOf("@") + 1)).map((domain) => claim("domain", domain, domain)),
    ...(login ? [claim("github_login", login, keyOf(account))] : []),
    ...organisations.map(({ id, login: name }) => claim("github_organisation", name, `${issuer} ${id}`)),
  ];
}

export function marksOf({ email, identities }: { email: string | null; identities: Identity[] }): string[] {
  return [...(email ? [email] : []), ...identities.flatMap((identity) => [keyOf(identity), ...identity.emails])];
}

/** The rules of every workspace that the claims match, highest role first. A rule keeps to whoever matches it first. */
async function matchRules(tx: Transaction, claims: Claim[]): Promise<AllowRule[]> {
  for (const { kind, value, holder } of claims)
    await tx.allowRule.updateMany({ where: { kind, value, holder: null }, data: { holder } });
  const rules = await tx.allowRule.findMany({
    where: { OR: claims.map(({ kind, holder }) => ({ kind, holder })) },
    orderBy: { id: "asc" },
  });
  return rules.sort((a, b) => ROLES.indexOf(b.role as Role) - ROLES.indexOf(a.role as Role));
}

/** Gives, changes and takes back the roles that one identity has through allow-lists. An admin's own grants stay as they are. */
export async function applyAllowLists(
  tx: Transaction,
  runtime: Runtime,
  user: User,
  identity: Identity,
  claims: Claim[],
): Promise<void> {
  const rules = await matchRules(tx, claims);
  if (user.isOwner) return;
  const [userId, identityId] = [user.id, identity.id];
  const who = `${user.name} (${describeIdentity(runtime, identity)})`;
  const marks = { hasSome: marksOf({ ...user, identities: [identity] }) };
  const workspaces = await tx.workspace.findMany({
    where: {
      OR: [{ id: { in: rules.map(({ workspaceId }) => workspaceId) } }, { memberships: { some: { identityId } } }],
    },
  });

  for (const workspace of workspaces) {
    const workspaceId = workspace.id;
    const record = (action: string, summary: string): Promise<void> =>
      recordActivity(tx, systemContext(runtime, workspace), { action, summary });
    const rule = rules.find((matching) => matching.workspaceId === workspaceId);
    const held = await tx.membership.findFirst({ where: { workspaceId, userId } });
    if (held && (held.identityId !== identityId || held.role === rule?.role)) continue;

    const where = { workspaceId, userId, identityId };
    if (!rule) {
      await tx.membership.deleteMany({ where });
      await record("access.member_removed", `Removed ${who}, whom the allow-list no longer covers`);
    } else if (held) {
      await tx.membership.updateMany({ where, data: { role: rule.role } });
      await record("access.role_changed", `Changed the role of ${who} to ${rule.role}, by ${describeRule(rule)}`);
    } else if (!(await tx.removal.findFirst({ where: { workspaceId, OR: [{ userId }, { marks }] } }))) {
      await tx.membership.createMany({ data: { ...where, role: rule.role }, skipDuplicates: true });
      await record("access.member_added", `Added ${who} as ${rule.role}, by ${describeRule(rule)}`);
    }
  }
}
