import type { Prisma } from "@/lib/adapters/database/client";
import { DAY_MS } from "@/lib/formats/time";
import { authorize, type Context, isOwner, requireUser, type WorkspaceContext } from "../context";
import { found, parseInput } from "../errors";
import { asKey, roleField } from "../fields";
import { marksOf } from "./admit";
import { grantRole } from "./members";
import { describeIdentity } from "./providers";

const SHOWN_FOR_MS = 30 * DAY_MS;
const MOST_WAITING = 50;
const MOST_TO_ASK = 5;

export async function isWaiting(ctx: Context): Promise<boolean> {
  return !isOwner(ctx) && (await ctx.db.membership.count({ where: { userId: requireUser(ctx).id } })) === 0;
}

/** Anyone with an account at a provider can see this, so it has no addresses and no workspaces. */
export async function whomToAsk(ctx: Context): Promise<string[]> {
  requireUser(ctx);
  const admins = await ctx.db.user.findMany({
    where: { OR: [{ isOwner: true }, { memberships: { some: { role: "admin" } } }] },
    orderBy: [{ isOwner: "desc" }, { createdAt: "asc" }],
    take: MOST_TO_ASK,
  });
  return admins.map(({ name }) => name);
}

/** Who is a member of another workspace is no business of this one's admins, unless they were once here. */
function waitingAt(ctx: WorkspaceContext): Prisma.UserWhereInput {
  const here = { workspaceId: ctx.workspace.id };
  const visible = isOwner(ctx) ? {} : { OR: [{ memberships: { none: {} } }, { removals: { some: here } }] };
  return { isOwner: false, identities: { some: {} }, memberships: { none: here }, ...visible };
}

export interface WaitingPerson {
  id: string;
  name: string;
  identity: string;
  emails: string[];
  lastSignInAt: Date;
  wasRemoved: boolean;
}

/** People who lately signed in through a provider and have no role here, latest first. */
export async function listWaiting(ctx: WorkspaceContext): Promise<WaitingPerson[]> {
  authorize(ctx, "administer");
  const identities = await ctx.db.identity.findMany({
    where: { user: waitingAt(ctx), lastSignInAt: { gt: new Date(ctx.now().getTime() - SHOWN_FOR_MS) } },
    include: { user: true },
    orderBy: [{ lastSignInAt: "desc" }, { id: "desc" }],
    distinct: "userId",
    take: MOST_WAITING,
  });
  const removals = await ctx.db.removal.findMany({ where: { workspaceId: ctx.workspace.id } });
  const removed = new Set(removals.flatMap(({ userId, marks }) => [userId, ...marks]));
  return identities.map(({ user, ...identity }) => ({
    id: user.id,
    name: user.name,
    identity: describeIdentity(ctx, identity),
    emails: identity.emails,
    lastSignInAt: identity.lastSignInAt,
    wasRemoved: [user.id, ...marksOf({ ...user, identities: [identity] })].some((mark) => removed.has(mark)),
  }));
}

export async function giveRole(ctx: WorkspaceContext, userId: string, newRole: unknown): Promise<void> {
  authorize(ctx, "administer");
  const role = parseInput(roleField, newRole);
  await ctx.db.$transaction(async (tx) => {
    const where = { id: asKey(userId), ...waitingAt(ctx) };
    await grantRole(
      tx,
      ctx,
      found(await tx.user.findFirst({ where, include: { identities: true } }), "That person"),
      role,
    );
  });
}
