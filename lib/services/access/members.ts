import { z } from "zod";
import type { Identity, Transaction, User } from "@/lib/adapters/database/client";
import type { Role } from "@/lib/engines/review/permissions";
import { recordActivity } from "../activity/record";
import { authorize, requireOwner, type WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { asKey, emailField, lineField, roleField } from "../fields";
import { marksOf } from "./admit";
import { dropIdentity } from "./identities";
import { describeIdentity } from "./providers";
import { issueSignInLink } from "./sign-in-links";

export interface Member {
  id: string;
  name: string;
  email: string | null;
  identities: string[];
  role: Role;
  isByAllowList: boolean;
  isOwner: boolean;
}

export async function listMembers(ctx: WorkspaceContext): Promise<Member[]> {
  authorize(ctx, "read");
  const here = { workspaceId: ctx.workspace.id };
  const users = await ctx.db.user.findMany({
    where: { OR: [{ isOwner: true }, { memberships: { some: here } }] },
    include: { memberships: { where: here }, identities: true },
    orderBy: [{ isOwner: "desc" }, { name: "asc" }],
  });
  return users.map(({ id, name, email, isOwner, memberships, identities }) => ({
    id,
    name,
    email,
    identities: identities.map((identity) => describeIdentity(ctx, identity)),
    isByAllowList: !!memberships[0]?.identityId,
    isOwner,
    role: isOwner ? "admin" : (memberships[0]?.role as Role),
  }));
}

type Person = User & { identities: Identity[] };

const nameOf = (ctx: WorkspaceContext, { name, email, identities }: Person): string =>
  `${name} (${email ?? identities.map((identity) => describeIdentity(ctx, identity)).join("; ")})`;

const memberInput = z.object({ name: lineField("A name"), email: emailField, role: roleField });

/** An admin's own grant, which also lifts an earlier removal. */
export async function grantRole(tx: Transaction, ctx: WorkspaceContext, user: Person, role: Role): Promise<void> {
  const member = { workspaceId: ctx.workspace.id, userId: user.id };
  const { count } = await tx.membership.createMany({ data: { ...member, role }, skipDuplicates: true });
  if (count === 0) throw new ServiceError("conflict", `${user.name} is already a member.`);
  await tx.removal.deleteMany({ where: member });
  await recordActivity(tx, ctx, { action: "access.member_added", summary: `Added ${nameOf(ctx, user)} as ${role}` });
}

/** Only a new account comes with a link: one for an existing account would let an admin sign in as that person. */
export async function addMember(ctx: WorkspaceContext, input: unknown): Promise<{ signInLink: string | null }> {
  authorize(ctx, "administer");
  const { name, email, role } = parseInput(memberInput, input);
  const workspaceId = ctx.workspace.id;
  return ctx.db.$transaction(async (tx) => {
    const existing = await tx.user.findUnique({
      where: { email },
      include: { memberships: { where: { workspaceId } } },
    });
    if (existing?.isOwner || existing?.memberships.length)
      throw new ServiceError("conflict", `${email} is already a member.`);
    const user = existing ?? (await tx.user.create({ data: { name, email } }));
    await grantRole(tx, ctx, { ...user, identities: [] }, role);
    return { signInLink: existing ? null : await issueSignInLink(tx, ctx, user.id) };
  });
}

async function memberOf(tx: Transaction, ctx: WorkspaceContext, userId: string): Promise<Person> {
  const where = { id: asKey(userId), isOwner: false, memberships: { some: { workspaceId: ctx.workspace.id } } };
  return found(await tx.user.findFirst({ where, include: { identities: true } }), "That member");
}

/** From then on the role is the admin's choice, and no longer follows the allow-list. */
export async function changeRole(ctx: WorkspaceContext, userId: string, newRole: unknown): Promise<void> {
  authorize(ctx, "administer");
  const role = parseInput(roleField, newRole);
  await ctx.db.$transaction(async (tx) => {
    const user = await memberOf(tx, ctx, userId);
    await tx.membership.updateMany({
      where: { workspaceId: ctx.workspace.id, userId },
      data: { role, identityId: null },
    });
    await recordActivity(tx, ctx, {
      action: "access.role_changed",
      summary: `Made ${user.name} ${role === "admin" ? "an" : "a"} ${role}`,
    });
  });
}

export async function removeMember(ctx: WorkspaceContext, userId: string): Promise<void> {
  authorize(ctx, "administer");
  await ctx.db.$transaction(async (tx) => {
    const user = await memberOf(tx, ctx, userId);
    const member = { workspaceId: ctx.workspace.id, userId };
    await tx.membership.deleteMany({ where: member });
    await tx.removal.createMany({ data: { ...member, marks: marksOf(user) }, skipDuplicates: true });
    await recordActivity(tx, ctx, { action: "access.member_removed", summary: `Removed ${nameOf(ctx, user)}` });
  });
}

/** For a member who lost their link or their password. Whoever found it may have connected a provider, so those go too. */
export async function renewSignInLink(ctx: WorkspaceContext, userId: string): Promise<{ signInLink: string }> {
  requireOwner(ctx);
  return ctx.db.$transaction(async (tx) => {
    const user = await memberOf(tx, ctx, userId);
    if (!user.email) throw new ServiceError("invalid", `${user.name} signs in only through a provider.`);
    await tx.signInLink.deleteMany({ where: { userId } });
    for (const identity of user.identities) await dropIdentity(tx, ctx, user, identity);
    await recordActivity(tx, ctx, { action: "access.link_issued", summary: `Made a sign-in link for ${user.name}` });
    return { signInLink: await issueSignInLink(tx, ctx, user.id) };
  });
}
