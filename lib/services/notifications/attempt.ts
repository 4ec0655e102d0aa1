import { type Endpoint, fromJson, type Notification, toJson } from "@/lib/adapters/database/client";
import type { Payload } from "@/lib/formats/notifications/payload";
import { DAY_MS } from "@/lib/formats/time";
import { recordActivity } from "../activity/record";
import type { Runtime, WorkspaceContext } from "../context";
import { payloadOfEntry } from "./compose";
import { type Failure, transmit } from "./transmit";

export type NotificationStatus = "queued" | "sending" | "sent" | "failed";

export const TEST_TYPE = "endpoint.test";

/** How long a claim holds. What a killed process was sending is due again after that. */
export const CLAIM_MS = 60_000;
const WAITS_MS = [0.5, 2, 10, 30, 120, 360, 900].map((minutes) => minutes * 60_000);
const LONGEST_RETRY_AFTER_MS = DAY_MS;
/** After a failure, so that a dead endpoint's backlog does not keep a worker to itself. */
const SHORTEST_REST_MS = 30_000;

export const later = ({ now }: Runtime, ms: number): Date => new Date(now().getTime() + ms);

/** Null if someone else has claimed the row since it was read. */
export async function claim(runtime: Runtime, { id, status, attempts }: Notification): Promise<Notification | null> {
  const [claimed] = await runtime.db.notification.updateManyAndReturn({
    where: { id, status, attempts },
    data: { status: "sending", attempts: attempts + 1, runAfter: later(runtime, CLAIM_MS) },
  });
  return claimed ?? null;
}

async function payloadFor(ctx: WorkspaceContext, { id, activityId, payload }: Notification): Promise<Payload> {
  if (activityId === null || payload !== null) return fromJson(payload);
  const entry = await ctx.db.activity.findUniqueOrThrow({ where: { id: activityId } });
  const data = { payload: toJson(await payloadOfEntry(ctx, entry)) };
  // As stored, since the database reorders keys and every attempt should send the same bytes.
  return fromJson((await ctx.db.notification.update({ where: { id }, data })).payload);
}

export interface Attempt {
  failure: Failure | null;
  /** How long the endpoint should be left alone. */
  restMs: number;
}

/** Sends a claimed row, and stores how that went. */
export async function attempt(ctx: WorkspaceContext, endpoint: Endpoint, row: Notification): Promise<Attempt> {
  const failure = await payloadFor(ctx, row)
    .then((payload) => transmit(ctx, endpoint, row.id, payload))
    .catch((err): Failure => {
      ctx.log.error({ err, host: endpoint.host }, "A notification could not be written");
      return { cause: "Winnow could not write the message. Its log says why." };
    });
  const where = { id: row.id, attempts: row.attempts };
  if (!failure) {
    await ctx.db.notification.updateMany({ where, data: { status: "sent", error: null } });
    return { failure, restMs: 0 };
  }

  const { cause, isFinal, retryAfterMs = 0 } = failure;
  const asked = Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS);
  const isTest = row.type === TEST_TYPE;
  const wait = isFinal || isTest ? undefined : WAITS_MS[row.attempts - 1];
  const next = wait ? { status: "queued", runAfter: later(ctx, Math.max(wait, asked)) } : { status: "failed" };
  ctx.log.warn({ host: endpoint.host, attempts: row.attempts, cause }, "A notification was not taken");
  await ctx.db.$transaction(async (tx) => {
    const { count } = await tx.notification.updateMany({ where, data: { ...next, error: cause } });
    if (count === 0 || wait || isTest) return;
    await recordActivity(tx, ctx, {
      action: "notification.failed",
      summary: `Gave up sending ${row.type}: ${cause}`,
      onceKey: `${row.id} failed`,
    });
  });
  return { failure, restMs: Math.max(SHORTEST_REST_MS, asked) };
}
