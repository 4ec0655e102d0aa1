import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Endpoint, Transaction } from "@/lib/adapters/database/client";
import { seal } from "@/lib/adapters/sealing";
import { hasPrivateAddress } from "@/lib/adapters/webhook/addresses";
import { unique } from "@/lib/engines/collections";
import { writeSigningSecret } from "@/lib/formats/notifications/signature";
import { recordActivity } from "../activity/record";
import { authorize, isOwner, type WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { asKey, lineField } from "../fields";
import { TOPICS, type Topic } from "./outbox";
import { privateAddressCause } from "./transmit";

const FORMATS = ["json", "slack"] as const;
export type EndpointFormat = (typeof FORMATS)[number];

export interface EndpointRow {
  id: string;
  host: string;
  format: EndpointFormat;
  topics: Topic[];
  isPaused: boolean;
  createdBy: string;
  createdAt: Date;
}

export async function listEndpoints(ctx: WorkspaceContext): Promise<EndpointRow[]> {
  authorize(ctx, "administer");
  const rows = await ctx.db.endpoint.findMany({
    where: { workspaceId: ctx.workspace.id },
    select: { id: true, host: true, format: true, topics: true, isPaused: true, createdBy: true, createdAt: true },
    orderBy: { id: "asc" },
  });
  return rows as EndpointRow[];
}

export async function loadEndpoint(tx: Transaction, ctx: WorkspaceContext, id: string): Promise<Endpoint> {
  const where = { id: asKey(id), workspaceId: ctx.workspace.id };
  return found(await tx.endpoint.findFirst({ where }), "That endpoint");
}

const endpointInput = z.object({
  url: lineField("A URL", 2000)
    .refine(
      (url) => /^https?:\/\/\S+$/i.test(url) && URL.canParse(url),
      "Give a whole URL that starts with https:// or http://.",
    )
    .transform((url) => new URL(url)),
  format: z.enum(FORMATS, "Choose a format."),
  topics: z.array(z.enum(TOPICS)).min(1, "Choose at least one topic.").transform(unique),
});

/** The signing secret is returned once. Slack's format has none: its URL is the secret. */
export async function addEndpoint(ctx: WorkspaceContext, input: unknown): Promise<{ id: string; secret?: string }> {
  authorize(ctx, "administer");
  const { url, format, topics } = parseInput(endpointInput, input);
  const { host } = url;
  const mayBePrivate = isOwner(ctx);
  if (!mayBePrivate && hasPrivateAddress(url)) throw new ServiceError("forbidden", privateAddressCause(host));

  const secret = format === "json" ? writeSigningSecret(randomBytes(32)) : undefined;
  return ctx.db.$transaction(async (tx) => {
    const { id } = await tx.endpoint.create({
      data: {
        workspaceId: ctx.workspace.id,
        host,
        format,
        topics,
        mayBePrivate,
        sealedUrl: seal(ctx.secret, url.href),
        sealedSecret: secret && seal(ctx.secret, secret),
        restUntil: ctx.now(),
        createdBy: ctx.actor.name,
        createdAt: ctx.now(),
      },
    });
    const summary = `Added an endpoint at ${host} (${topics.join(", ")})`;
    await recordActivity(tx, ctx, { action: "notification.endpoint_added", summary });
    return { id, secret };
  });
}

/** Nothing is queued for a paused endpoint, and what was queued before waits. */
export async function pauseEndpoint(ctx: WorkspaceContext, id: string, input: unknown): Promise<void> {
  authorize(ctx, "administer");
  const isPaused = parseInput(z.boolean(), input);
  await ctx.db.$transaction(async (tx) => {
    const { host } = await loadEndpoint(tx, ctx, id);
    const { count } = await tx.endpoint.updateMany({ where: { id, isPaused: !isPaused }, data: { isPaused } });
    if (count === 0) return;
    await recordActivity(tx, ctx, {
      action: isPaused ? "notification.endpoint_paused" : "notification.endpoint_resumed",
      summary: `${isPaused ? "Paused" : "Resumed"} the endpoint at ${host}`,
    });
  });
}

export async function removeEndpoint(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "administer");
  await ctx.db.$transaction(async (tx) => {
    const { host } = await loadEndpoint(tx, ctx, id);
    await tx.endpoint.deleteMany({ where: { id } });
    const summary = `Removed the endpoint at ${host}`;
    await recordActivity(tx, ctx, { action: "notification.endpoint_removed", summary });
  });
}
