import { randomUUID } from "node:crypto";
import { storableText } from "@/lib/adapters/database/client";
import { messageOf } from "@/lib/formats/problem";
import type { Runtime, WorkspaceContext } from "./context";
import { isServiceError, ServiceError } from "./errors";

const HEARTBEAT_MS = 1000;
const LEASE_MS = 30_000;
const MOST_INTERRUPTIONS = 2;

/** The statuses of a row of long work that needs a worker, or has one. */
export const UNDER_WAY = ["queued", "running"];

/** A worker's hold on a row of long work. */
export interface Lease<Changes> {
  /** Fires once the work was cancelled, or has passed to another worker. */
  signal: AbortSignal;
  /** Throws from then on. */
  save(changes: Partial<Changes>): Promise<void>;
  release(): void;
}

interface HeldRow {
  id: string;
  claim: string | null;
}

interface Hold {
  claim: string;
  status: string;
  leaseUntil: Date;
}

export const leaseEnd = ({ now }: Runtime): Date => new Date(now().getTime() + LEASE_MS);

/** Selects the rows that wait for a worker, and those whose worker died. */
export const due = ({ now }: Runtime): { status: { in: string[] }; leaseUntil: { lte: Date } } => ({
  status: { in: UNDER_WAY },
  leaseUntil: { lte: now() },
});

/** Selects a row only while its worker still holds it. */
export const heldAs = ({ id, claim }: HeldRow): HeldRow & { status: string } => ({ id, claim, status: "running" });

/** What a worker writes to take a row. */
export const newHold = (runtime: Runtime): Hold => ({
  claim: randomUUID(),
  status: "running",
  leaseUntil: leaseEnd(runtime),
});

/** A row that is due while it is running was cut short once more. */
export const interruptionsOf = ({ status, interruptions }: { status: string; interruptions: number }): number =>
  interruptions + Number(status === "running");

/** Renewing the lease is also how a cancellation, made in any process, is noticed: `update` then finds no row. */
export function holdLease<Changes>(
  runtime: Runtime,
  update: (data: Partial<Changes> & { leaseUntil: Date }) => Promise<{ count: number }>,
): Lease<Changes> {
  const cancellation = new AbortController();
  async function save(changes: Partial<Changes>): Promise<void> {
    const { count } = await update({ ...changes, leaseUntil: leaseEnd(runtime) });
    if (count === 0) cancellation.abort();
    cancellation.signal.throwIfAborted();
  }
  const timer = setInterval(() => save({}).catch(() => {}), HEARTBEAT_MS);
  return { signal: cancellation.signal, save, release: () => clearInterval(timer) };
}

/** The work may be what kills its worker. */
export function refuseIfOftenInterrupted(interruptions: number): void {
  if (interruptions > MOST_INTERRUPTIONS)
    throw new ServiceError("blocked", "Winnow was killed three times while it ran this.");
}

interface LeasedWork<Changes> {
  /** For the log. */
  name: string;
  /** Changes the row while it is held. */
  update(data: (Partial<Changes> & { leaseUntil: Date }) | HandedBack): Promise<{ count: number }>;
  run(lease: Lease<Changes>): Promise<void>;
  /** Ends the row as failed. */
  fail(error: string): Promise<void>;
}

interface HandedBack {
  status: string;
  progress: null;
  leaseUntil: Date;
}

/** Does the work of a row that was just taken. If Winnow closes meanwhile, the row is queued for its next start. */
export async function workUnderLease<Changes>(
  ctx: WorkspaceContext,
  { name, update, run, fail }: LeasedWork<Changes>,
): Promise<void> {
  const lease = holdLease<Changes>(ctx, update);
  try {
    await run(lease);
  } catch (cause) {
    if (lease.signal.aborted) return;
    if (ctx.closing.aborted) {
      await update({ status: "queued", progress: null, leaseUntil: ctx.now() });
      return;
    }
    if (!isServiceError(cause)) ctx.log.error({ err: cause, workspace: ctx.workspace.slug }, `${name} failed`);
    await fail(storableText(messageOf(cause)));
  } finally {
    lease.release();
  }
}
