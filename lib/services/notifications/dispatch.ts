import type { Prisma } from "@/lib/adapters/database/client";
import { DAY_MS } from "@/lib/formats/time";
import { type Runtime, systemContext } from "../context";
import { attempt, CLAIM_MS, claim, later } from "./attempt";

const KEPT_MS = 30 * DAY_MS;

const due = ({ now }: Runtime): Prisma.NotificationWhereInput => ({
  status: { in: ["queued", "sending"] },
  runAfter: { lte: now() },
});

const ready = (runtime: Runtime): Prisma.EndpointWhereInput => ({
  isPaused: false,
  restUntil: { lte: runtime.now() },
  notifications: { some: due(runtime) },
});

/** Rows are queued inside transactions, where no job can be sent, so workers look for them. */
export async function wakeEndpoints(runtime: Runtime): Promise<void> {
  for (const { id } of await runtime.db.endpoint.findMany({ where: ready(runtime), select: { id: true } })) {
    await runtime.jobs.send("notification", id);
  }
}

/** Sends an endpoint's oldest due message, then goes to the back of the queue. An endpoint has one worker at a time. */
export async function sendNext(runtime: Runtime, endpointId: string): Promise<void> {
  const { db } = runtime;
  const held = { id: endpointId, restUntil: later(runtime, CLAIM_MS) };
  const [endpoint] = await db.endpoint.updateManyAndReturn({
    where: { id: endpointId, ...ready(runtime) },
    data: { restUntil: held.restUntil },
    include: { workspace: true },
  });
  if (!endpoint) return;

  const oldest = await db.notification.findFirst({ where: { endpointId, ...due(runtime) }, orderBy: { id: "asc" } });
  const row = oldest && (await claim(runtime, oldest));
  const restMs = row ? (await attempt(systemContext(runtime, endpoint.workspace), endpoint, row)).restMs : 0;
  await db.endpoint.updateMany({ where: held, data: { restUntil: later(runtime, restMs) } });
  if (restMs === 0) await runtime.jobs.send("notification", endpointId);
}

/** What has yet to be sent is kept, however old. */
export async function pruneNotifications(runtime: Runtime): Promise<void> {
  await runtime.db.notification.deleteMany({
    where: { status: { in: ["sent", "failed"] }, runAfter: { lt: later(runtime, -KEPT_MS) } },
  });
}
