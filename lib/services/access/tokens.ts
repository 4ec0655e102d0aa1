import { z } from "zod";
import { hashToken, randomToken } from "@/lib/adapters/secrets";
import { TOKEN_SCOPES, type TokenScope } from "@/lib/engines/review/permissions";
import { recordActivity } from "../activity/record";
import { type Actor, authorize, type Runtime, type WorkspaceContext } from "../context";
import { found, parseInput } from "../errors";
import { asKey, lineField } from "../fields";

export interface TokenRow {
  id: string;
  name: string;
  scopes: string[];
  createdBy: string;
  createdAt: Date;
  lastUsedAt: Date | null;
}

export async function listTokens(ctx: WorkspaceContext): Promise<TokenRow[]> {
  authorize(ctx, "administer");
  return ctx.db.apiToken.findMany({
    where: { workspaceId: ctx.workspace.id, revokedAt: null },
    select: { id: true, name: true, scopes: true, createdBy: true, createdAt: true, lastUsedAt: true },
    orderBy: { createdAt: "desc" },
  });
}

const tokenInput = z.object({
  name: lineField("A name"),
  scopes: z.array(z.enum(TOKEN_SCOPES)).min(1, "Choose at least one scope."),
});

/** The token itself is returned once, and only its hash is kept. */
export async function createToken(ctx: WorkspaceContext, input: unknown): Promise<{ token: string }> {
  authorize(ctx, "administer");
  const { name, scopes } = parseInput(tokenInput, input);
  const token = `winnow_${randomToken()}`;
  await ctx.db.$transaction(async (tx) => {
    await tx.apiToken.create({
      data: { workspaceId: ctx.workspace.id, name, scopes, tokenHash: hashToken(token), createdBy: ctx.actor.name },
    });
    await recordActivity(tx, ctx, {
      action: "access.token_created",
      summary: `Created the token "${name}" (${scopes.join(", ")})`,
    });
  });
  return { token };
}

export async function revokeToken(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "administer");
  await ctx.db.$transaction(async (tx) => {
    const token = found(
      await tx.apiToken.findFirst({ where: { id: asKey(id), workspaceId: ctx.workspace.id, revokedAt: null } }),
      "That token",
    );
    await tx.apiToken.update({ where: { id }, data: { revokedAt: ctx.now() } });
    await recordActivity(tx, ctx, { action: "access.token_revoked", summary: `Revoked the token "${token.name}"` });
  });
}

export async function actorOfToken(
  { db, now }: Runtime,
  token: string,
): Promise<Extract<Actor, { type: "token" }> | null> {
  const where = { tokenHash: hashToken(token), revokedAt: null };
  const [row] = await db.apiToken.updateManyAndReturn({ where, data: { lastUsedAt: now() } });
  return row
    ? { type: "token", name: row.name, workspaceId: row.workspaceId, scopes: row.scopes as TokenScope[] }
    : null;
}
