import { fromJson } from "@/lib/adapters/database/client";
import type { Backtest } from "@/lib/engines/health/backtest";
import type { Blocker } from "@/lib/engines/review/approval";
import { denial } from "@/lib/engines/review/permissions";
import { type Decision, type ItemState, type ProposalState, REVIEWABLE_STATES } from "@/lib/engines/review/proposal";
import type { ChangeSize, StackOffer } from "@/lib/engines/review/stack";
import type { FileDiff } from "@/lib/formats/diff";
import { commandsBlock } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import { authorize, type WorkspaceContext } from "../context";
import type { DeliveryState } from "../delivery/read";
import { type OperationView, viewOperation } from "../delivery/view-operation";
import type { DispatchStatus } from "../dispatch/view-types";
import { approvalsNeeded, blockerOf } from "./approve";
import { backtestOf } from "./backtest";
import { DECLINABLE_STATES } from "./decline";
import type { AssessedItem, EffectRow } from "./kind";
import { kindOf } from "./kinds";
import { isOverLimit, sizeOf, stackOfferOf } from "./layers";
import { loadProposal, stateOf, stateOfItem } from "./store";
import { findTarget } from "./target";

export interface ReviewItem extends AssessedItem {
  fingerprint: string;
  revision: number;
  state: ItemState;
  decision: Decision;
  needsNewLook: boolean;
  changedBy: string | null;
  note: string;
  snoozedUntil: string | null;
  /** These three belong to the proposal's kind, whose evidence panel reads them. */
  evidence: unknown;
  amendment: unknown;
  detail: unknown;
  diffs: FileDiff[];
}

/** Everything on the review screen. It is plain JSON, since the screen also polls for it. */
export interface ReviewView {
  number: number;
  kind: string;
  title: string;
  state: ProposalState;
  stateReason: string | null;
  revision: number;
  task: string | null;
  branch: string;
  base: Record<string, string>;
  createdBy: string;
  items: ReviewItem[];
  /** This belongs to the proposal's kind too. */
  overview: unknown;
  effect: EffectRow[];
  /** Null while the accepted items remove no test. */
  backtest: Backtest | null;
  notes: string[];
  diffs: FileDiff[];
  size: ChangeSize & { isTooLarge: boolean };
  stack: StackOffer | null;
  /** Its change is carried out after approval, so the diffs may not be all of it. */
  isValidatedFirst: boolean;
  /** Why its tests cannot be run on the server, for one that is validated first. */
  commandsBlock: string | null;
  /** False if its repository is known to refuse Winnow's pushes. */
  canPush: boolean;
  /** Why this person cannot decide items, if so. */
  denial: string | null;
  blocker: Blocker | null;
  canUndo: boolean;
  canDecline: boolean;
  approvedBy: string[];
  approvalsNeeded: number;
  operation: OperationView | null;
  /** One, or a stack from the bottom up. */
  deliveries: { id: string; url: string; number: number; state: DeliveryState }[];
  /** Of the work that it plans, once that has gone to agent commands. */
  dispatch: DispatchStatus | null;
}

export async function getReview(ctx: WorkspaceContext, number: string | number): Promise<ReviewView> {
  authorize(ctx, "read");
  const userId = ctx.actor.type === "user" ? ctx.actor.id : "";
  const { proposal, approvals, undoable, operation, deliveries, dispatch } = await ctx.db.$transaction(async (tx) => {
    // A shared lock, so that the items are those of the revision that the screen will go on to approve.
    await tx.$queryRaw`SELECT 1 AS one FROM "Proposal" WHERE "workspaceId" = ${ctx.workspace.id} AND "number"::text = ${String(Number(number))} FOR SHARE`;
    const loaded = await loadProposal(tx, ctx, number);
    const where = { proposalId: loaded.id };
    return {
      proposal: loaded,
      approvals: await tx.approval.findMany({
        where: { ...where, revision: loaded.revision },
        orderBy: { createdAt: "asc" },
      }),
      undoable: await tx.revision.count({ where: { ...where, userId, isUndone: false } }),
      operation: await tx.operation.findFirst({ where, orderBy: { id: "desc" } }),
      dispatch: await tx.dispatch.findUnique({ where, select: { status: true } }),
      deliveries: await tx.delivery.findMany({
        where,
        select: { id: true, url: true, number: true, state: true },
        orderBy: { layer: "asc" },
      }),
    };
  });
  const kind = kindOf(proposal);
  const assessment = kind.assess(proposal);
  const size = sizeOf(assessment);
  const stack = REVIEWABLE_STATES.includes(stateOf(proposal)) ? stackOfferOf(proposal, assessment) : null;
  const target = await findTarget(ctx, proposal);
  const { title, stateReason, revision, task, createdBy } = proposal;

  return {
    number: proposal.number,
    kind: proposal.kind,
    title,
    stateReason,
    revision,
    task,
    createdBy,
    state: stateOf(proposal),
    branch: kind.branch(proposal),
    base: fromJson(proposal.base),
    items: proposal.items.map((item) => ({
      ...(assessment.items.get(item.fingerprint) as AssessedItem),
      ...assessment.preview(item.fingerprint),
      fingerprint: item.fingerprint,
      revision: item.revision,
      state: stateOfItem(item, assessment),
      decision: item.decision as Decision,
      needsNewLook: item.needsNewLook && item.decision === "undecided",
      changedBy: item.changedBy,
      note: item.note,
      snoozedUntil: item.snoozedUntil?.toISOString() ?? null,
      evidence: item.evidence,
      amendment: item.amendment,
    })),
    overview: (await kind.overview?.(ctx, proposal)) ?? null,
    effect: assessment.effect,
    backtest: await backtestOf(ctx, kind, proposal),
    notes: assessment.notes,
    diffs: assessment.edits.map(({ diff }) => diff),
    size: { ...size, isTooLarge: isOverLimit(proposal, assessment) },
    stack,
    isValidatedFirst: !!kind.applySteps,
    commandsBlock: kind.applySteps && target ? commandsBlock(await commandSettingsOf(ctx, target.name)) : null,
    canPush: target?.canPush ?? true,
    denial: denial(ctx.grant, "review"),
    blocker: blockerOf(ctx, proposal, assessment, {
      approvals,
      stack,
      awaited: await kind.awaited?.(ctx.db, proposal),
    }),
    canUndo: undoable > 0,
    canDecline: DECLINABLE_STATES.includes(stateOf(proposal)),
    approvedBy: approvals.map(({ userName }) => userName),
    approvalsNeeded: approvalsNeeded(ctx),
    operation: operation && viewOperation(operation, proposal),
    deliveries: deliveries as ReviewView["deliveries"],
    dispatch: (dispatch?.status ?? null) as DispatchStatus | null,
  };
}
