import { seal, unseal } from "@/lib/adapters/sealing";
import { randomToken } from "@/lib/adapters/secrets";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";

export interface IncomingWebhookView {
  url: string;
  secret: "none" | "stored" | "unreadable";
  /** The last delivery that was signed with the present secret. */
  last: { at: Date; event: string } | null;
}

const storedFor = ({ db, workspace }: WorkspaceContext) =>
  db.incomingWebhook.findUnique({ where: { workspaceId: workspace.id } });

export async function getIncomingWebhook(ctx: WorkspaceContext): Promise<IncomingWebhookView> {
  authorize(ctx, "administer");
  const url = `${ctx.publicUrl}/api/webhooks/${ctx.workspace.slug}`;
  const stored = await storedFor(ctx);
  if (!stored) return { url, secret: "none", last: null };
  const { sealedSecret, lastAt, lastEvent } = stored;
  return {
    url,
    secret: unseal(ctx.secret, sealedSecret) ? "stored" : "unreadable",
    last: lastAt && lastEvent ? { at: lastAt, event: lastEvent } : null,
  };
}

/** Makes the first secret, or a new one. Deliveries signed with the old one are refused from then on. */
export async function rotateWebhookSecret(ctx: WorkspaceContext): Promise<string> {
  authorize(ctx, "administer");
  const secret = randomToken();
  const where = { workspaceId: ctx.workspace.id };
  const fields = { sealedSecret: seal(ctx.secret, secret), lastAt: null, lastEvent: null };
  await ctx.db.$transaction(async (tx) => {
    await tx.incomingWebhook.upsert({ where, create: { ...where, ...fields }, update: fields });
    await recordActivity(tx, ctx, {
      action: "settings.webhook_secret_made",
      summary: "Made a new secret for the incoming webhook",
    });
  });
  return secret;
}

/** Each repository's webhook takes the same secret, so one that is added later needs it again. */
export async function revealWebhookSecret(ctx: WorkspaceContext): Promise<string> {
  authorize(ctx, "administer");
  const stored = await storedFor(ctx);
  const secret = stored && unseal(ctx.secret, stored.sealedSecret);
  if (!secret) throw new ServiceError("blocked", "The webhook has no secret that Winnow can read. Make a new one.");
  return secret;
}
