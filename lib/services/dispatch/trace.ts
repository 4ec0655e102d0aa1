import { type CommandRun, storableText, type Transaction, toJson } from "@/lib/adapters/database/client";
import { type Layers, resolveEach } from "@/lib/engines/config/resolve";
import type { Note } from "@/lib/engines/dispatch/notes";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import { ofProposal } from "./store";
import type { TraceLine } from "./view-types";

export const settingsNote = (layers: Layers): Note => ({
  kind: "settings",
  summary: "Recorded the settings, and the layer of each",
  detail: resolveEach(layers),
});

/** Pass the transaction that saves the checkpoint, so that the trace has each step once. */
export async function writeTrace(
  tx: Transaction,
  ctx: WorkspaceContext,
  proposalId: string,
  notes: Note[],
): Promise<void> {
  if (notes.length === 0) return;
  await tx.traceEntry.createMany({
    data: notes.map(({ summary, detail, ...note }) => ({
      ...{ ...note, proposalId, at: ctx.now(), actor: ctx.actor.name, summary: storableText(summary) },
      detail: detail === undefined ? undefined : toJson(detail),
    })),
  });
}

/** Of a task plan or a harness plan, oldest first. `unit` keeps it to one task, and `after` to what follows a line. */
export async function readTrace(
  ctx: WorkspaceContext,
  number: string | number,
  { unit, after, limit }: { unit?: string; after?: number; limit?: number } = {},
): Promise<TraceLine[]> {
  authorize(ctx, "read");
  const where = ofProposal(ctx, number).proposal;
  const { id } = found(await ctx.db.proposal.findFirst({ where, select: { id: true } }), "That proposal");
  return (await ctx.db.traceEntry.findMany({
    where: { proposalId: id, unit, id: { gt: after } },
    omit: { proposalId: true },
    orderBy: { id: "asc" },
    take: limit,
  })) as TraceLine[];
}

/** A command that the proposal's trace names. */
export async function readDispatchLog(
  ctx: WorkspaceContext,
  number: string | number,
  logId: string,
): Promise<CommandRun> {
  authorize(ctx, "read");
  const id = asKey(logId);
  const isNamed = await ctx.db.traceEntry.count({ where: { ...ofProposal(ctx, number), logId: id } });
  return found(isNamed ? await ctx.db.commandRun.findUnique({ where: { id } }) : null, "That log");
}
