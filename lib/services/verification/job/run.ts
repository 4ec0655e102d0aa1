import { storableText, type Verification } from "@/lib/adapters/database/client";
import type { CycleState } from "@/lib/engines/verification/model";
import { progressOf, stoppedBy } from "@/lib/engines/verification/progress";
import { type Runtime, systemContext, type WorkspaceContext } from "../../context";
import { due, heldAs, interruptionsOf, newHold, refuseIfOftenInterrupted, workUnderLease } from "../../lease";
import { repositoryNamed } from "../../proposals/target";
import { BULK, type Changes, columnsOf, recordOnVerification, stateOf } from "../store";
import { drive, type Ending } from "./drive";

function end(ctx: WorkspaceContext, held: Verification, { status, summary, changes }: Ending): Promise<void> {
  return ctx.db.$transaction(async (tx) => {
    const data = { ...changes, status, progress: null, updatedAt: ctx.now() };
    const { count } = await tx.verification.updateMany({ where: heldAs(held), data });
    if (count > 0) await recordOnVerification(tx, ctx, held, { action: status, summary });
  });
}

function work(ctx: WorkspaceContext, held: Verification): Promise<void> {
  let saved = stateOf(held);
  return workUnderLease<Changes>(ctx, {
    name: "Verification",
    update: (data) => ctx.db.verification.updateMany({ where: heldAs(held), data }),
    async run(lease) {
      async function save(state: CycleState): Promise<void> {
        // Only kills in one and the same phase suggest that the cycle is their cause.
        const hasMovedOn = state.phases.length !== saved?.phases.length;
        const live = { progress: storableText(progressOf(state)), updatedAt: ctx.now() };
        await lease.save({ ...columnsOf(state), ...live, ...(hasMovedOn && { interruptions: 0 }) });
        saved = state;
      }
      refuseIfOftenInterrupted(held.interruptions);
      const repository = await repositoryNamed(ctx, held.repository);
      await end(ctx, held, await drive({ ctx, held, repository, signal: lease.signal, save }));
    },
    fail(error) {
      const changes = { error, verdict: null, state: saved && JSON.stringify(stoppedBy(saved, error, ctx.now())) };
      return end(ctx, held, { status: "failed", summary: `Verification ${held.number} failed. ${error}`, changes });
    },
  });
}

export async function runVerification(runtime: Runtime, id: string): Promise<void> {
  const { db, closing } = runtime;
  const row = await db.verification.findFirst({
    where: { ...due(runtime), id },
    omit: BULK,
    include: { workspace: true },
  });
  if (!row || closing.aborted) return;
  const [held] = await db.verification.updateManyAndReturn({
    where: { ...due(runtime), id, claim: row.claim },
    data: { ...newHold(runtime), interruptions: interruptionsOf(row), progress: "Fetching the commits" },
  });
  if (held) await work(systemContext(runtime, row.workspace), held);
}

/** Queues those whose job was lost, or whose worker died. */
export async function resumeVerifications(runtime: Runtime): Promise<void> {
  for (const { id } of await runtime.db.verification.findMany({ where: due(runtime), select: { id: true } }))
    await runtime.jobs.send("verification", id);
}
