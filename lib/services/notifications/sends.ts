import { type Endpoint, type Notification, toJson } from "@/lib/adapters/database/client";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext, workspaceUrl } from "../context";
import { found, ServiceError } from "../errors";
import { asKey } from "../fields";
import { attempt, CLAIM_MS, claim, later, type NotificationStatus, TEST_TYPE } from "./attempt";
import { payloadOf } from "./compose";
import { loadEndpoint } from "./endpoints";

export interface SendRow {
  id: string;
  host: string;
  type: string;
  summary: string;
  status: NotificationStatus;
  attempts: number;
  error: string | null;
  createdAt: Date;
  /** Null unless it waits for another attempt. */
  nextAttemptAt: Date | null;
}

const MOST_LISTED = 25;

/** Newest first. Those in trouble are counted apart, so that later successes never push one off the list. */
export async function listSends(ctx: WorkspaceContext): Promise<SendRow[]> {
  authorize(ctx, "administer");
  const latest = (error: null | { not: null }) =>
    ctx.db.notification.findMany({
      where: { endpoint: { workspaceId: ctx.workspace.id }, error },
      include: { endpoint: { select: { host: true, isPaused: true, restUntil: true } } },
      omit: { payload: true },
      orderBy: { id: "desc" },
      take: MOST_LISTED,
    });
  const rows = [...(await latest({ not: null })), ...(await latest(null))].sort((a, b) => (a.id < b.id ? 1 : -1));
  return rows.map(({ id, endpoint, type, summary, status, attempts, error, createdAt, runAfter }) => {
    const next = new Date(Math.max(runAfter.getTime(), endpoint.restUntil.getTime()));
    const isWaiting = status === "queued" && !endpoint.isPaused && next > ctx.now();
    return {
      id,
      host: endpoint.host,
      type,
      summary,
      status: status as NotificationStatus,
      attempts,
      error,
      createdAt,
      nextAttemptAt: isWaiting ? next : null,
    };
  });
}

/** Sends while the admin waits, and throws the cause if the receiver does not take it. */
async function sendNow(ctx: WorkspaceContext, endpoint: Endpoint, row: Notification, action: string): Promise<void> {
  const { failure } = await attempt(ctx, endpoint, row);
  const summary = failure ? `Could not send ${row.type}: ${failure.cause}` : `Sent ${row.type} to ${endpoint.host}`;
  await recordActivity(ctx.db, ctx, { action, summary });
  if (failure) throw new ServiceError("blocked", failure.cause);
}

export async function testEndpoint(ctx: WorkspaceContext, id: string): Promise<{ host: string }> {
  authorize(ctx, "administer");
  const endpoint = await loadEndpoint(ctx.db, ctx, id);
  const summary = `${ctx.actor.name} tested this endpoint`;
  const url = `${workspaceUrl(ctx)}/settings/notifications`;
  const payload = toJson(payloadOf(ctx, TEST_TYPE, ctx.now(), { title: "A test from Winnow", url, summary }));
  const claimed = { status: "sending", attempts: 1, runAfter: later(ctx, CLAIM_MS) };
  const row = await ctx.db.notification.create({
    data: { endpointId: id, type: TEST_TYPE, summary, payload, createdAt: ctx.now(), ...claimed },
  });
  await sendNow(ctx, endpoint, row, "notification.tested");
  return { host: endpoint.host };
}

export async function retrySend(ctx: WorkspaceContext, id: string): Promise<void> {
  authorize(ctx, "administer");
  const where = { id: asKey(id), endpoint: { workspaceId: ctx.workspace.id } };
  const { endpoint, ...known } = found(
    await ctx.db.notification.findFirst({ where, include: { endpoint: true } }),
    "That message",
  );
  const row = ["queued", "failed"].includes(known.status) ? await claim(ctx, known) : null;
  if (!row) throw new ServiceError("conflict", "That message has been sent, or is being sent now.");
  await sendNow(ctx, endpoint, row, "notification.retried");
}
