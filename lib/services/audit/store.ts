import type { Audit, Prisma, Repository, Transaction } from "@/lib/adapters/database/client";
import { storableText } from "@/lib/adapters/database/client";
import type { Queue } from "@/lib/adapters/jobs";
import { recordActivity } from "../activity/record";
import { type WorkspaceContext, workspaceUrl } from "../context";
import { found, ServiceError } from "../errors";
import { asNumber } from "../fields";
import { UNDER_WAY } from "../lease";
import { repositoriesOf } from "../workspaces/repositories";

export const AUDIT_SOURCES = ["range", "pull_request", "tasks"] as const;
export type AuditSource = (typeof AUDIT_SOURCES)[number];

export const AUDIT_STATUSES = ["queued", "running", "needs_approval", "done", "failed", "cancelled"] as const;
export type AuditStatus = (typeof AUDIT_STATUSES)[number];
export const isActive = ({ status }: Audit): boolean => UNDER_WAY.includes(status);

/** Each has a queue of its own, so that one repository's long suite holds up no pull request. */
const STEP_QUEUES = { gather: "audit", checks: "audit_checks" } as const satisfies Record<string, Queue>;
export type AuditStep = keyof typeof STEP_QUEUES;

/** Clearing the claim stops a worker that has it. */
export const QUEUED = {
  ...{ status: "queued", progress: null, error: null },
  ...{ leaseUntil: new Date(0), claim: null, interruptions: 0 },
};

/** The columns that can run to megabytes. */
export const BULK = { facts: true, runs: true, history: true, answers: true, fingerprints: true } as const;
export type AuditHeading = Omit<Audit, keyof typeof BULK>;

export const auditUrl = (ctx: WorkspaceContext, number: number): string => `${workspaceUrl(ctx)}/audits/${number}`;

export async function requireAudit(ctx: WorkspaceContext, number: number | string): Promise<Audit> {
  const where = { workspaceId: ctx.workspace.id, number: asNumber(number) };
  return found(await ctx.db.audit.findFirst({ where }), "That audit");
}

/** Held from reading an audit's answers or head to writing them. */
export const withAuditLock = <T>(ctx: WorkspaceContext, number: number | string, work: () => Promise<T>): Promise<T> =>
  ctx.locks.withLock(`audit ${ctx.workspace.id} ${asNumber(number)}`, work);

export const codeRepositories = async (ctx: WorkspaceContext): Promise<Repository[]> =>
  (await repositoriesOf(ctx)).filter(({ role }) => role === "code");

/** The name may be left out where there is only one. */
export async function requireCodeRepository(ctx: WorkspaceContext, name?: string): Promise<Repository> {
  const all = await codeRepositories(ctx);
  if (all.length === 0)
    throw new ServiceError("blocked", "This workspace has no code repository. An admin can add one in Settings.");
  const [first, second] = all.filter((each) => !name || each.name.toLowerCase() === name.toLowerCase());
  if (first && !second) return first;
  const names = all.map((each) => each.name).join(", ");
  if (name) throw new ServiceError("not_found", `${name} is not a code repository of this workspace. It has ${names}.`);
  throw new ServiceError("invalid", `Name the repository: ${names}.`);
}

export function recordOnAudit(
  tx: Transaction,
  ctx: WorkspaceContext,
  { number, head }: Pick<Audit, "number" | "head">,
  { action, summary, detail }: { action: string; summary: string; detail?: object },
): Promise<void> {
  return recordActivity(tx, ctx, { action: `audit.${action}`, summary, detail: { audit: number, head, ...detail } });
}

export type NewAudit = Omit<
  Prisma.AuditCreateManyInput,
  "workspaceId" | "number" | "leaseUntil" | "createdBy" | "createdAt" | "updatedAt"
>;

export async function createAudit(ctx: WorkspaceContext, fields: NewAudit): Promise<Audit> {
  const audit = await ctx.db.$transaction(async (tx) => {
    const { id: workspaceId, auditsNumbered: number } = await tx.workspace.update({
      where: { id: ctx.workspace.id },
      data: { auditsNumbered: { increment: 1 } },
    });
    const made = { createdBy: ctx.actor.name, createdAt: ctx.now(), updatedAt: ctx.now() };
    const title = storableText(fields.title);
    const row = await tx.audit.create({ data: { ...fields, ...QUEUED, ...made, workspaceId, number, title } });
    await recordOnAudit(tx, ctx, row, { action: "started", summary: `Started audit ${number}: ${title}` });
    return row;
  });
  await queueAudit(ctx, audit);
  return audit;
}

export const queueAudit = (
  { jobs }: Pick<WorkspaceContext, "jobs">,
  { id, step }: Pick<Audit, "id" | "step">,
): Promise<void> => jobs.send(STEP_QUEUES[step as AuditStep], id);
