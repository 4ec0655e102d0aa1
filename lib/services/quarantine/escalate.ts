import { type Prisma, storableText } from "@/lib/adapters/database/client";
import { messageOf } from "@/lib/formats/problem";
import { shorten } from "@/lib/formats/text";
import { type ActivityEntry, recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import { repositoryNamed } from "../proposals/target";
import { draftRemoval } from "../removal/draft-removal";
import { forgeOf } from "../workspaces/repositories";
import { bugOf } from "./bug";
import { findQuarantines, type HeldTest, quoted, withQuarantineLock } from "./store";

const PAUSE_AFTER_FAILURE_MS = 10 * 60_000;

interface Step {
  /** What is kept with the quarantine, and what the activity says. */
  data: Prisma.QuarantineUpdateInput;
  entry: ActivityEntry;
}

async function proposeRemoval(ctx: WorkspaceContext, { quarantine, test }: HeldTest, neglect: string): Promise<Step> {
  const { number } = await draftRemoval(ctx, {
    tests: [test.id],
    reason: `${neglect} It was quarantined for this reason: ${quarantine.reason}`,
    onceKey: `quarantine ${quarantine.id}`,
  });
  const summary = `Proposed to remove ${quoted(test)}. ${neglect}`;
  return {
    data: { proposalNumber: number, proposalError: null },
    entry: { action: "quarantine.removal_proposed", summary, proposalNumber: number },
  };
}

async function fileBug(ctx: WorkspaceContext, held: HeldTest, neglect: string): Promise<Step> {
  const forge = forgeOf(ctx, await repositoryNamed(ctx, held.test.repository));
  const { url } = await forge.ensureIssue(await bugOf(ctx, held, neglect));
  return {
    data: { bugUrl: url, bugError: null },
    entry: { action: "quarantine.bug_filed", summary: `Filed a P1 bug for ${quoted(held.test)}`, detail: { url } },
  };
}

/** Each is safe to repeat, so a crash before it is noted does no harm. */
const STEPS = [
  { what: "removal proposal", result: "proposalNumber", error: "proposalError", take: proposeRemoval },
  { what: "bug", result: "bugUrl", error: "bugError", take: fileBug },
] as const;

async function takeStep(
  ctx: WorkspaceContext,
  id: string,
  neglect: string,
  step: (typeof STEPS)[number],
): Promise<void> {
  const [held] = await findQuarantines(ctx, { id, endedAt: null });
  if (!held || held.quarantine[step.result] !== null) return;
  const { data, entry } = await step.take(ctx, held, neglect).catch((error: unknown): Step => {
    const message = storableText(shorten(messageOf(error), 500));
    return {
      data: { [step.error]: message, retryAt: new Date(ctx.now().getTime() + PAUSE_AFTER_FAILURE_MS) },
      entry: {
        action: "quarantine.escalation_failed",
        summary: `Could not make the ${step.what} for ${quoted(held.test)}, and will try again: ${message}`,
        onceKey: `quarantine ${id} ${step.error}`,
      },
    };
  });
  await ctx.db.$transaction(async (tx) => {
    await tx.quarantine.update({ where: { id }, data });
    await recordActivity(tx, ctx, { ...entry, test: held.test.id });
  });
}

/** Drafts the removal proposal and files the bug, each once. A failure of one does not hold up the other. */
export async function escalate(ctx: WorkspaceContext, id: string, neglect: string): Promise<void> {
  const [removal, bug] = STEPS;
  // So that a return sees the proposal, and withdraws it. The forge may be slow, so it does not get to hold people up.
  await withQuarantineLock(ctx, () => takeStep(ctx, id, neglect, removal));
  await ctx.locks.withLock(`quarantine bug ${id}`, () => takeStep(ctx, id, neglect, bug));
}
