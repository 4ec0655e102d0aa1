import type { Prisma } from "@/lib/adapters/database/client";
import type { Grant, Role } from "@/lib/engines/review/permissions";
import { type Context, isOwner, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";

function visibleTo(ctx: Context): Prisma.WorkspaceWhereInput {
  if ("workspaceId" in ctx.actor) return { id: ctx.actor.workspaceId };
  return ctx.actor.type === "user" && !isOwner(ctx) ? { memberships: { some: { userId: ctx.actor.id } } } : {};
}

async function grantIn({ db, actor }: Context, workspaceId: string): Promise<Grant> {
  if (actor.type === "token") return { scopes: actor.scopes };
  if (actor.type === "webhook") return { scopes: [] };
  if (actor.type === "system" || actor.isOwner) return { role: "admin" };
  const membership = await db.membership.findUnique({
    where: { workspaceId_userId: { workspaceId, userId: actor.id } },
  });
  return { role: found(membership, "That workspace").role as Role };
}

/** To someone who is not a member, a workspace looks just like one that does not exist. A token needs no slug. */
export async function enterWorkspace(ctx: Context, slug?: string): Promise<WorkspaceContext> {
  const named = slug === undefined && ctx.actor.type === "token" ? {} : { slug: asKey(slug ?? "") };
  const workspace = found(
    await ctx.db.workspace.findFirst({ where: { ...named, ...visibleTo(ctx) } }),
    "That workspace",
  );
  return { ...ctx, workspace, grant: await grantIn(ctx, workspace.id) };
}

export interface WorkspaceLink {
  slug: string;
  name: string;
  isDemo: boolean;
}

export function listWorkspaces(ctx: Context): Promise<WorkspaceLink[]> {
  return ctx.db.workspace.findMany({
    where: visibleTo(ctx),
    select: { slug: true, name: true, isDemo: true },
    orderBy: [{ isDemo: "asc" }, { name: "asc" }],
  });
}
