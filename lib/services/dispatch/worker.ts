import { type Dispatch, storableText, toJson } from "@/lib/adapters/database/client";
import type { Note } from "@/lib/engines/dispatch/notes";
import { type Runtime, systemContext, type WorkspaceContext } from "../context";
import { due, holdLease, newHold } from "../lease";
import { recordGotcha } from "./gotchas";
import { recordNotes } from "./record";
import { type Taken, takeStep } from "./steps";
import { checkpointOf, termsOf } from "./store";

const DECLINED: Note = { kind: "end", summary: "Cancelled the dispatch, because its plan was declined." };

/** Takes steps, saving the checkpoint after each, until the dispatch asks or ends. */
async function drive(ctx: WorkspaceContext, row: Dispatch): Promise<void> {
  const { proposalId, claim } = row;
  const terms = termsOf(row);
  const held = { proposalId, claim, status: "running" };
  const mine = { ...held, proposal: { state: { not: "declined" } } };
  const lease = holdLease<{ progress: string }>(ctx, (data) => ctx.db.dispatch.updateMany({ where: mine, data }));
  const { signal } = lease;
  const report = (progress: string): Promise<void> => lease.save({ progress: storableText(progress) });

  const save = ({ checkpoint, status, notes, lesson }: Taken): Promise<boolean> =>
    ctx.db.$transaction(async (tx) => {
      const rest = status === "queued" ? {} : { status, progress: null, leaseUntil: ctx.now() };
      const { count } = await tx.dispatch.updateMany({ where: held, data: { state: toJson(checkpoint), ...rest } });
      if (count === 0) return false;
      const source = { repository: terms.repository, proposalNumber: terms.number };
      const learned = lesson ? await recordGotcha(tx, ctx, { ...lesson, ...source }) : [];
      await recordNotes(tx, ctx, { proposalId, number: terms.number }, [...notes, ...learned]);
      return status === "queued";
    });

  try {
    let checkpoint = checkpointOf(row);
    for (let isGoing = true; isGoing; ) {
      ctx.closing.throwIfAborted();
      const taken = await takeStep({ ctx, terms, checkpoint, signal, report });
      checkpoint = taken.checkpoint;
      isGoing = await save(taken);
    }
  } catch (cause) {
    const status = signal.aborted ? "cancelled" : "queued";
    await ctx.db.$transaction(async (tx) => {
      const data = { status, progress: null, leaseUntil: ctx.now() };
      const { count } = await tx.dispatch.updateMany({ where: held, data });
      // A person's cancellation, or another worker, would have taken the row.
      if (count > 0 && signal.aborted) await recordNotes(tx, ctx, { proposalId, number: terms.number }, [DECLINED]);
    });
    if (!signal.aborted && !ctx.closing.aborted) throw cause;
  } finally {
    lease.release();
  }
}

export async function runDispatch(runtime: Runtime, proposalId: string): Promise<void> {
  const where = { ...due(runtime), proposalId };
  const waiting = await runtime.db.dispatch.findFirst({
    where,
    include: { proposal: { select: { workspace: true } } },
  });
  if (!waiting || runtime.closing.aborted) return;
  const checkpoint = checkpointOf(waiting);
  if (waiting.status === "running") checkpoint.interruptions++;
  const [row] = await runtime.db.dispatch.updateManyAndReturn({
    where: { ...where, claim: waiting.claim },
    data: { ...newHold(runtime), state: toJson(checkpoint) },
  });
  if (row) await drive(systemContext(runtime, waiting.proposal.workspace), row);
}

/** Queues those whose job was lost, or whose worker died. */
export async function resumeDispatches(runtime: Runtime): Promise<void> {
  const rows = await runtime.db.dispatch.findMany({ where: due(runtime), select: { proposalId: true } });
  for (const { proposalId } of rows) await runtime.jobs.send("dispatch", proposalId);
}
