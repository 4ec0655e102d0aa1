import type { Transaction } from "@/lib/adapters/database/client";
import type { Note } from "@/lib/engines/dispatch/notes";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import { writeTrace } from "./trace";

const ACTIONS: Partial<Record<Note["kind"], string>> = {
  forecast: "dispatch.started",
  question: "dispatch.asked",
  answer: "dispatch.answered",
  end: "dispatch.ended",
};

/** All of it goes in the trace, and what concerns people in the activity too. */
export async function recordNotes(
  tx: Transaction,
  ctx: WorkspaceContext,
  { proposalId, number }: { proposalId: string; number: number },
  notes: Note[],
): Promise<void> {
  await writeTrace(tx, ctx, proposalId, notes);
  for (const { kind, unit, summary } of notes) {
    const action = ACTIONS[kind];
    const said = kind === "answer" ? `Answered the dispatch${unit ? ` about ${unit}` : ""}: ${summary}` : summary;
    if (action) await recordActivity(tx, ctx, { action, summary: said, proposalNumber: number });
  }
}
