import { z } from "zod";
import type { Transaction, User } from "@/lib/adapters/database/client";
import { ROLES, type Role } from "@/lib/engines/review/permissions";
import { recordActivity } from "../activity/record";
import { authorize, requireOwner, type WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { asKey, emailField, lineField } from "../fields";
import { issueSignInLink } from "./sign-in-links";

export interface Member {
  id: string;
  name: string;
  email: string;
  role: Role;
  isOwner: boolean;
}

export async function listMembers(ctx: WorkspaceContext): Promise<Member[]> {
  authorize(ctx, "read");
  const here = { workspaceId: ctx.workspace.id };
  const users = await ctx.db.user.findMany({
    where: { OR: [{ isOwner: true }, { memberships: { some: here } }] },
    include: { memberships: { where: here } },
    orderBy: [{ isOwner: "desc" }, { name: "asc" }],
  });
  return users.map(({ id, name, email, isOwner, memberships }) => ({
    id,
    name,
    email,
    isOwner,
    role: isOwner ? "admin" : (memberships[0]?.role as Role),
  }));
}

const roleField = z.enum(ROLES, "Choose viewer, reviewer or admin.");
const memberInput = z.object({ name: lineField("A name"), email: emailField, role: roleField });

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
    await tx.membership.create({ data: { workspaceId, userId: user.id, role } });
    await recordActivity(tx, ctx, {
      action: "access.member_added",
      summary: `Added ${user.name} (${email}) as ${role}`,
    });
    return { signInLink: existing ? null : await issueSignInLink(tx, ctx, user.id) };
  });
}

async function memberOf(tx: Transaction, ctx: WorkspaceContext, userId: string): Promise<User> {
  const where = { id: asKey(userId), isOwner: false, memberships: { some: { workspaceId: ctx.workspace.id } } };
  return found(await tx.user.findFirst({ where }), "That member");
}

export async function changeRole(ctx: WorkspaceContext, userId: string, newRole: unknown): Promise<void> {
  authorize(ctx, "administer");
  const role = parseInput(roleField, newRole);
  await ctx.db.$transaction(async (tx) => {
    const user = await memberOf(tx, ctx, userId);
    await tx.membership.updateMany({ where: { workspaceId: ctx.workspace.id, userId }, data: { role } });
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
    await tx.membership.deleteMany({ where: { workspaceId: ctx.workspace.id, userId } });
    await recordActivity(tx, ctx, { action: "access.member_removed", summary: `Removed ${user.name} (${user.email})` });
  });
}

/** For a member who lost their link or their password. */
export async function renewSignInLink(ctx: WorkspaceContext, userId: string): Promise<{ signInLink: string }> {
  requireOwner(ctx);
  return ctx.db.$transaction(async (tx) => {
    const user = await memberOf(tx, ctx, userId);
    await recordActivity(tx, ctx, { action: "access.link_issued", summary: `Made a sign-in link for ${user.name}` });
    return { signInLink: await issueSignInLink(tx, ctx, user.id) };
  });
}
