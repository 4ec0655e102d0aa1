import type { Prisma, Transaction, Verification } from "@/lib/adapters/database/client";
import { toJson } from "@/lib/adapters/database/client";
import { isFinished } from "@/lib/engines/verification/machine";
import type { CycleState } from "@/lib/engines/verification/model";
import { scenarioTableOf, verdictOf } from "@/lib/engines/verification/verdict";
import type { Scenario } from "@/lib/formats/verification/model";
import { recordActivity } from "../activity/record";
import { type WorkspaceContext, workspaceUrl } from "../context";
import { found } from "../errors";
import { asNumber } from "../fields";
import { UNDER_WAY } from "../lease";
import type { VerificationCounts, VerificationStatus } from "./view-types";

export const NEEDING_A_PERSON: VerificationStatus[] = ["needs_approval", "waiting"];

export const isUnfinished = ({ status }: Pick<Verification, "status">): boolean =>
  [...UNDER_WAY, ...NEEDING_A_PERSON].includes(status);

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

export const stateOf = ({ state }: Verification): CycleState | null => JSON.parse(state ?? "null");
export const probesOf = ({ probes }: Verification): Scenario[] => JSON.parse(probes);

export type Changes = Prisma.VerificationUpdateManyMutationInput;

function countsOf(state: CycleState): VerificationCounts {
  const table = scenarioTableOf(state);
  const count = (...statuses: string[]): number => table.filter(({ status }) => statuses.includes(status)).length;
  const scenarios = Math.max(table.length, state.scenarios.length);
  return { scenarios, passed: count("passed", "noted"), failed: count("failed"), fixes: state.fixes.length };
}

/** The state, and what lists show of it. */
export const columnsOf = (state: CycleState): Changes => ({
  state: JSON.stringify(state),
  phase: state.phase,
  verdict: isFinished(state) ? verdictOf(state) : null,
  counts: toJson(countsOf(state)),
});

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
