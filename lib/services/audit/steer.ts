import type { Audit, Prisma } from "@/lib/adapters/database/client";
import { shortCommit } from "@/lib/formats/ids";
import { commandsBlock } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { settleAudit } from "./judgement";
import { isActive, QUEUED, queueAudit, recordOnAudit, requireAudit, withAuditLock } from "./store";

interface Turn {
  data: Prisma.AuditUpdateInput;
  action: string;
  /** "audit 7" follows. */
  did: string;
}

async function steer(ctx: WorkspaceContext, number: number | string, decide: (audit: Audit) => Turn): Promise<void> {
  const steered = await withAuditLock(ctx, number, async () => {
    const audit = await requireAudit(ctx, number);
    const { data, action, did } = decide(audit);
    return ctx.db.$transaction(async (tx) => {
      await recordOnAudit(tx, ctx, audit, { action, summary: `${did} audit ${audit.number}` });
      const changes = { ...data, updatedAt: ctx.now(), version: { increment: 1 } };
      return tx.audit.update({ where: { id: audit.id }, data: changes });
    });
  });
  await (steered.status === "queued" ? queueAudit(ctx, steered) : settleAudit(ctx, steered.number));
}

/** They follow the reading of its commits, if that is still to come. */
export function wishForChecks(ctx: WorkspaceContext, number: number | string): Promise<void> {
  return steer(ctx, number, (audit) => {
    const next = isActive(audit) ? {} : { ...QUEUED, step: audit.facts ? "checks" : "gather" };
    return { data: { ...next, wantsChecks: true }, action: "checks_requested", did: "Asked for the checks of" };
  });
}

export async function runAuditChecks(ctx: WorkspaceContext, number: number | string): Promise<void> {
  authorize(ctx, "draft");
  const block = commandsBlock(await commandSettingsOf(ctx, (await requireAudit(ctx, number)).repository));
  if (block) throw new ServiceError("blocked", block);
  await wishForChecks(ctx, number);
}

/** Lets the checks run once on `head`, the commit that the admin was shown, which is on no branch. */
export async function approveAuditChecks(ctx: WorkspaceContext, number: number | string, head: string): Promise<void> {
  authorize(ctx, "administer");
  await steer(ctx, number, (audit) => {
    if (audit.status !== "needs_approval" || audit.head !== head)
      throw new ServiceError("conflict", "This audit is not waiting for approval of that commit.");
    const did = `Approved one run of commit ${shortCommit(head)}, which is on no branch, for`;
    return { data: { ...QUEUED, approvedBy: ctx.actor.name }, action: "approved", did };
  });
}

/** Reads the same commits again, with today's CI results and approved proposals. */
export async function refreshAudit(ctx: WorkspaceContext, number: number | string): Promise<void> {
  authorize(ctx, "draft");
  await steer(ctx, number, (audit) => {
    if (isActive(audit)) throw new ServiceError("conflict", "This audit is under way. Wait for it, or cancel it.");
    return { data: { ...QUEUED, step: "gather" }, action: "refreshed", did: "Refreshed" };
  });
}

/** What it has found so far stays. */
export async function cancelAudit(ctx: WorkspaceContext, number: number | string): Promise<void> {
  authorize(ctx, "review");
  await steer(ctx, number, (audit) => {
    if (!isActive(audit) && audit.status !== "needs_approval")
      throw new ServiceError("conflict", "This audit has already ended.");
    const data = { status: "cancelled", progress: null, approvedBy: null, wantsChecks: false };
    return { data, action: "cancelled", did: "Cancelled" };
  });
}
