import { type HarnessRun, storableText, toJson } from "@/lib/adapters/database/client";
import { isForgeBusy } from "@/lib/adapters/forge/errors";
import type { Note } from "@/lib/engines/dispatch/notes";
import { advance, type RunEvent } from "@/lib/engines/harness/apply/machine";
import { type RunStep, STEP_LABELS } from "@/lib/engines/harness/apply/run";
import { messageOf } from "@/lib/formats/problem";
import { type Runtime, systemContext, type WorkspaceContext } from "../../context";
import { isServiceError } from "../../errors";
import { due, holdLease, newHold, refuseIfOftenInterrupted } from "../../lease";
import type { LoadedProposal } from "../../proposals/kind";
import { WITH_ITEMS } from "../../proposals/store";
import { requireTarget } from "../../proposals/target";
import { requireCommit } from "../../workspaces/require-commit";
import { awaitCi } from "./ci";
import { conform } from "./conform";
import { finish } from "./finish";
import { recordProgress, wakeDelivery } from "./progress";
import { makeRepair } from "./repair";
import { rowStatusOf, stateOfRun, type Wait, type Work } from "./state";
import { traceStep } from "./trace";
import { validate } from "./validate";
import { makeEdits } from "./waves";

const WAIT_MS = 15_000;

const STEPS: Record<RunStep, (work: Work) => Promise<RunEvent | Wait>> = {
  edit: makeEdits,
  repair: makeRepair,
  conformance: conform,
  validation: validate,
  ci: awaitCi,
  finish,
};

type Held = Omit<Work, "repository" | "base">;

async function takeStep(held: Held, commit: string): Promise<RunEvent | Wait> {
  const { ctx, run, ledger } = held;
  try {
    refuseIfOftenInterrupted(ledger.interruptions);
    const repository = await requireTarget(ctx, held.proposal);
    if (!ledger.ci) await held.report(STEP_LABELS[run.step]);
    return await STEPS[run.step]({ ...held, repository, base: await requireCommit(ctx, { repository, commit }) });
  } catch (cause) {
    if (held.signal.aborted || ctx.closing.aborted) throw cause;
    if (isForgeBusy(cause)) return { type: "wait", progress: cause.message };
    if (!isServiceError(cause)) ctx.log.error({ err: cause, workspace: ctx.workspace.slug }, "Applying a plan failed");
    return { type: "errored", reason: messageOf(cause) };
  }
}

/** Takes steps, saving after each, until the run ends, asks or waits. */
async function drive(ctx: WorkspaceContext, proposal: LoadedProposal, row: HarnessRun): Promise<void> {
  const { proposalId, claim, revision } = row;
  const held = { proposalId, claim, status: "running" };
  const mine = { ...held, proposal: { revision, state: { not: "declined" } } };
  const { signal, save, release } = holdLease<{ progress: string }>(ctx, (data) =>
    ctx.db.harnessRun.updateMany({ where: mine, data }),
  );
  const report = (progress: string): Promise<void> => save({ progress: storableText(progress) });
  let state = stateOfRun(row);
  try {
    for (let isGoing = true; isGoing; ) {
      const { run: before, ledger } = state;
      const notes: Note[] = [];
      const event = await takeStep({ ...state, ctx, proposal, signal, report, notes }, row.base);
      const run = event.type === "wait" ? before : advance(before, event);
      const [progress, delay] = event.type === "wait" ? [event.progress, WAIT_MS] : [null, 0];
      const lesson = event.type === "passed" || event.type === "faulted" ? null : ledger.lesson;
      state = { run, ledger: { ...ledger, lesson, interruptions: 0 } };
      isGoing = delay === 0 && rowStatusOf(run) === "queued";
      const rest = { status: rowStatusOf(run), progress, leaseUntil: new Date(ctx.now().getTime() + delay) };
      const data = { state: toJson(state), ...(!isGoing && rest) };
      const isSaved = await ctx.db.$transaction(async (tx) => {
        const { count } = await tx.harnessRun.updateMany({ where: mine, data });
        if (count === 0) return false;
        await recordProgress(tx, ctx, proposal, before, run);
        if (event.type !== "wait") await traceStep(tx, ctx, proposal, { before, event, after: run, ledger, notes });
        return true;
      });
      if (!isSaved) return;
      if (delay > 0) await ctx.jobs.send("harness", proposalId, delay);
    }
    await wakeDelivery(ctx, proposal);
  } catch (cause) {
    const data = { status: signal.aborted ? "cancelled" : "queued", progress: null, leaseUntil: ctx.now() };
    await ctx.db.harnessRun.updateMany({ where: held, data });
    if (!signal.aborted && !ctx.closing.aborted) throw cause;
  } finally {
    release();
  }
}

export async function runHarness(runtime: Runtime, proposalId: string): Promise<void> {
  const { db, closing } = runtime;
  const include = { proposal: { include: { ...WITH_ITEMS, workspace: true } } };
  const found = await db.harnessRun.findFirst({ where: { ...due(runtime), proposalId }, include });
  if (!found || closing.aborted) return;
  const state = stateOfRun(found);
  if (found.status === "running") state.ledger.interruptions++;
  const [row] = await db.harnessRun.updateManyAndReturn({
    where: { ...due(runtime), proposalId, claim: found.claim },
    data: { ...newHold(runtime), state: toJson(state) },
  });
  if (row) await drive(systemContext(runtime, found.proposal.workspace), found.proposal, row);
}

/** Queues those whose job was lost, or whose worker died. */
export async function resumeHarnessRuns(runtime: Runtime): Promise<void> {
  for (const { proposalId } of await runtime.db.harnessRun.findMany({
    where: due(runtime),
    select: { proposalId: true },
  }))
    await runtime.jobs.send("harness", proposalId);
}
