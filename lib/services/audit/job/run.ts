import { randomUUID } from "node:crypto";
import { type Audit, type Prisma, storableText } from "@/lib/adapters/database/client";
import { messageOf } from "@/lib/formats/problem";
import { type Runtime, systemContext, type WorkspaceContext } from "../../context";
import { isServiceError } from "../../errors";
import { holdLease, leaseEnd, refuseIfOftenInterrupted } from "../../lease";
import { settleAudit } from "../judgement";
import {
  ACTIVE,
  type AuditStep,
  BULK,
  queueAudit,
  recordOnAudit,
  requireCodeRepository,
  withAuditLock,
} from "../store";
import { check } from "./check";
import { gather } from "./gather";
import type { Ending } from "./work";

const STEPS = { gather, checks: check };

const due = ({ now }: Runtime): Prisma.AuditWhereInput => ({ status: { in: ACTIVE }, leaseUntil: { lte: now() } });
const heldAs = ({ id, claim }: Audit): Prisma.AuditWhereInput => ({ id, claim, status: "running" });

async function end(ctx: WorkspaceContext, held: Audit, { status, summary, detail, changes }: Ending): Promise<void> {
  const ended = await withAuditLock(ctx, held.number, async () => {
    const latest = await ctx.db.audit.findFirst({ where: heldAs(held) });
    if (!latest) return null;
    const data = {
      ...{ status, progress: null, approvedBy: null, wantsChecks: false },
      ...{ updatedAt: ctx.now(), version: { increment: 1 } },
      ...(await changes?.(latest)),
    };
    return ctx.db.$transaction(async (tx) => {
      await recordOnAudit(tx, ctx, latest, { action: status, summary, detail });
      return tx.audit.update({ where: { id: latest.id }, data, omit: BULK });
    });
  });
  if (!ended) return;
  await settleAudit(ctx, ended.number);
  if (ended.status === "queued") await queueAudit(ctx, ended);
}

export async function runAuditStep(runtime: Runtime, step: AuditStep, id: string): Promise<void> {
  const { db, now, closing } = runtime;
  const wanted = (): Prisma.AuditWhereInput => ({ ...due(runtime), id, step });
  const row = await db.audit.findFirst({ where: wanted(), omit: BULK, include: { workspace: true } });
  if (!row || closing.aborted) return;
  const taking = { claim: randomUUID(), interruptions: row.interruptions + Number(row.status === "running") };
  const [audit] = await db.audit.updateManyAndReturn({
    where: { ...wanted(), claim: row.claim },
    data: { ...taking, status: "running", leaseUntil: leaseEnd(runtime), progress: "Fetching the commits" },
  });
  if (!audit) return;

  const ctx = systemContext(runtime, row.workspace);
  const where = heldAs(audit);
  const lease = holdLease<Pick<Audit, "progress">>(runtime, (data) => db.audit.updateMany({ where, data }));
  const announce = (progress: string): Promise<void> => lease.save({ progress: storableText(progress) });
  try {
    refuseIfOftenInterrupted(audit.interruptions);
    const repository = await requireCodeRepository(ctx, audit.repository);
    await end(ctx, audit, await STEPS[step]({ ctx, audit, repository, signal: lease.signal, announce }));
  } catch (cause) {
    if (lease.signal.aborted) return;
    if (closing.aborted) {
      await db.audit.updateMany({ where, data: { status: "queued", progress: null, leaseUntil: now() } });
      return;
    }
    if (!isServiceError(cause)) runtime.log.error({ err: cause, workspace: row.workspace.slug }, "Audit failed");
    const error = storableText(messageOf(cause));
    const summary = `Audit ${audit.number} failed. ${error}`;
    await end(ctx, audit, { status: "failed", summary, changes: () => ({ error }) });
  } finally {
    lease.release();
  }
}

/** Queues those whose job was lost, or whose worker died, and settles those whose last change a crash cut short. */
export async function resumeAudits(runtime: Runtime): Promise<void> {
  for (const audit of await runtime.db.audit.findMany({ where: due(runtime), select: { id: true, step: true } }))
    await queueAudit(runtime, audit);
  const unsettled = await runtime.db.audit.findMany({
    where: { status: { notIn: ACTIVE }, settledVersion: { lt: runtime.db.audit.fields.version } },
    select: { number: true, workspace: true },
  });
  for (const { number, workspace } of unsettled)
    await settleAudit(systemContext(runtime, workspace), number).catch((err: unknown) =>
      runtime.log.error({ err, workspace: workspace.slug }, "Audit could not be settled"),
    );
}
