import type { Operation, Prisma, Transaction } from "@/lib/adapters/database/client";
import type { WorkspaceContext } from "../context";

export type OperationType = "draft" | "deliver" | "withdraw" | "emit";
export type OperationStatus = "queued" | "running" | "waiting" | "failed" | "done" | "superseded";

/** Those that a worker will take up by itself. */
export const LIVE_STATUSES: OperationStatus[] = ["queued", "running", "waiting"];
export const LIVE = { status: { in: LIVE_STATUSES } };

/** A step may run any number of times, since a process can die between doing it and recording that. */
export interface Step {
  name: string;
  label: string;
  run(ctx: WorkspaceContext): Promise<void>;
}

/** Thrown by a step that cannot go on until something outside changes. It is tried again later, and is no failure. */
export class Pending extends Error {}

/** Thrown by a step that only a person can unblock. A quiet one concerns the reviewer alone, and is not escalated. */
export class NeedsInput extends Error {
  readonly isQuiet: boolean;

  constructor(message: string, { isQuiet = false } = {}) {
    super(message);
    this.isQuiet = isQuiet;
  }
}

/** Thrown by a step that finds the rest of its operation no longer wanted. */
export class Superseded extends Error {}

/** Send the id to the queue once the transaction has committed. If that never happens, the next tick finds the row. */
export async function createOperation(
  tx: Transaction,
  ctx: WorkspaceContext,
  subject: { type: OperationType; proposalId?: string; deliveryId?: string },
): Promise<string> {
  // A late step of an earlier operation would undo this one's work, by putting an old label back.
  const earlier = subject.proposalId ? { proposalId: subject.proposalId } : { deliveryId: subject.deliveryId };
  await tx.operation.updateMany({
    where: { ...earlier, status: { in: [...LIVE_STATUSES, "failed"] } },
    data: { status: "superseded" },
  });
  const data = {
    ...subject,
    workspaceId: ctx.workspace.id,
    status: "queued",
    requestedBy: ctx.actor.name,
    runAfter: ctx.now(),
    createdAt: ctx.now(),
  };
  return (await tx.operation.create({ data })).id;
}

/** False when the operation has been superseded meanwhile. */
export async function updateOperation(
  tx: Transaction,
  { id }: Operation,
  data: Prisma.OperationUpdateManyMutationInput,
): Promise<boolean> {
  return (await tx.operation.updateMany({ where: { id, ...LIVE }, data })).count > 0;
}
