import type { Prisma, Transaction, Verification } from "@/lib/adapters/database/client";
import { fromJson } from "@/lib/adapters/database/client";
import type { CycleState } from "@/lib/engines/verification/model";
import { recordActivity } from "../activity/record";
import { type WorkspaceContext, workspaceUrl } from "../context";
import { found } from "../errors";
import { asNumber } from "../fields";
import type { VerificationStatus } from "./view-types";

export const ACTIVE: VerificationStatus[] = ["queued", "running"];
export const NEEDING_A_PERSON: VerificationStatus[] = ["needs_approval", "waiting"];

export const isUnfinished = ({ status }: Pick<Verification, "status">): boolean =>
  [...ACTIVE, ...NEEDING_A_PERSON].some((each) => each === status);

/** Clearing the claim stops a worker that has it. */
export const QUEUED = {
  ...{ status: "queued", progress: null, error: null, waitingFor: null },
  ...{ leaseUntil: new Date(0), claim: null, interruptions: 0 },
};

/** The columns that can be large. */
export const BULK = { request: true, probes: true, state: true } as const;
export type VerificationHeading = Omit<Verification, keyof typeof BULK>;

export const CYCLE_BRANCHES = "winnow/verify-";

export const verificationUrl = (ctx: WorkspaceContext, number: number): string =>
  `${workspaceUrl(ctx)}/verifications/${number}`;

export const numbered = ({ workspace }: WorkspaceContext, number: number | string): Prisma.VerificationWhereInput => ({
  workspaceId: workspace.id,
  number: asNumber(number),
});

export async function requireVerification(ctx: WorkspaceContext, number: number | string): Promise<Verification> {
  return found(await ctx.db.verification.findFirst({ where: numbered(ctx, number) }), "That verification");
}

export const stateOf = ({ state }: Verification): CycleState | null => fromJson<CycleState | null>(state);

export interface Entry {
  action: string;
  summary: string;
  detail?: object;
}

export function recordOnVerification(
  tx: Transaction,
  ctx: WorkspaceContext,
  { number, head }: Pick<Verification, "number" | "head">,
  { action, summary, detail }: Entry,
): Promise<void> {
  const about = { verification: number, head, ...detail };
  return recordActivity(tx, ctx, { action: `verification.${action}`, summary, detail: about });
}
