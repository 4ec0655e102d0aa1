import { type Audit, type Prisma, storableText } from "@/lib/adapters/database/client";
import { type Runtime, systemContext, type WorkspaceContext } from "../../context";
import {
  due,
  heldAs,
  interruptionsOf,
  newHold,
  refuseIfOftenInterrupted,
  UNDER_WAY,
  workUnderLease,
} from "../../lease";
import { settleAudit } from "../judgement";
import { type AuditStep, BULK, queueAudit, recordOnAudit, requireCodeRepository, withAuditLock } from "../store";
import { check } from "./check";
import { gather } from "./gather";
import type { Ending } from "./work";

const STEPS = { gather, checks: check };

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
  const { db, closing } = runtime;
  const wanted = (): Prisma.AuditWhereInput => ({ ...due(runtime), id, step });
  const row = await db.audit.findFirst({ where: wanted(), omit: BULK, include: { workspace: true } });
  if (!row || closing.aborted) return;
  const [audit] = await db.audit.updateManyAndReturn({
    where: { ...wanted(), claim: row.claim },
    data: { ...newHold(runtime), interruptions: interruptionsOf(row), progress: "Fetching the commits" },
  });
  if (!audit) return;

  const ctx = systemContext(runtime, row.workspace);
  await workUnderLease<Pick<Audit, "progress">>(ctx, {
    name: "Audit",
    update: (data) => db.audit.updateMany({ where: heldAs(audit), data }),
    async run({ save, signal }) {
      refuseIfOftenInterrupted(audit.interruptions);
      const announce = (progress: string): Promise<void> => save({ progress: storableText(progress) });
      const repository = await requireCodeRepository(ctx, audit.repository);
      await end(ctx, audit, await STEPS[step]({ ctx, audit, repository, signal, announce }));
    },
    fail(error) {
      const summary = `Audit ${audit.number} failed. ${error}`;
      return end(ctx, audit, { status: "failed", summary, changes: () => ({ error }) });
    },
  });
}

/** Queues those whose job was lost, or whose worker died, and settles those whose last change a crash cut short. */
export async function resumeAudits(runtime: Runtime): Promise<void> {
  for (const audit of await runtime.db.audit.findMany({ where: due(runtime), select: { id: true, step: true } }))
    await queueAudit(runtime, audit);
  const unsettled = await runtime.db.audit.findMany({
    where: { status: { notIn: UNDER_WAY }, settledVersion: { lt: runtime.db.audit.fields.version } },
    select: { number: true, workspace: true },
  });
  for (const { number, workspace } of unsettled)
    await settleAudit(systemContext(runtime, workspace), number).catch((err: unknown) =>
      runtime.log.error({ err, workspace: workspace.slug }, "Audit could not be settled"),
    );
}
