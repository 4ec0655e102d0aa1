import type { Transaction } from "@/lib/adapters/database/client";
import type { Note } from "@/lib/engines/dispatch/notes";
import type { RunEvent } from "@/lib/engines/harness/apply/machine";
import { type Run, STATUS_LABELS, STEP_LABELS } from "@/lib/engines/harness/apply/run";
import type { WorkspaceContext } from "../../context";
import { recordGotcha } from "../../dispatch/gotchas";
import { writeTrace } from "../../dispatch/trace";
import type { LoadedProposal } from "../../proposals/kind";
import type { Ledger } from "./state";

export interface Traced {
  before: Run;
  event: RunEvent;
  after: Run;
  ledger: Ledger;
  /** The step's own. */
  notes: Note[];
}

function gateNotes({ before: { step }, event, ledger }: Traced): Note[] {
  if (event.type !== "conformed" && event.type !== "passed" && event.type !== "faulted") return [];
  const summary = `${STEP_LABELS[step]}: ${event.type === "faulted" ? event.fault.summary : "passed"}`;
  const logId = step === "validation" ? ledger.trials.at(-1)?.logId : null;
  return [{ kind: "gate", summary, logId, detail: { step, ...event } }];
}

/** For a run that has handed work to an agent command. A repair's lesson becomes a gotcha once the tests pass. */
export async function traceStep(
  tx: Transaction,
  ctx: WorkspaceContext,
  { id, number: proposalNumber, repository }: LoadedProposal,
  traced: Traced,
): Promise<void> {
  const {
    event,
    ledger,
    after: { ending },
  } = traced;
  if (!ledger.isTraced) return;
  const notes = [...traced.notes, ...gateNotes(traced)];
  if (event.type === "passed" && ledger.lesson && repository)
    notes.push(...(await recordGotcha(tx, ctx, { ...ledger.lesson, repository, proposalNumber })));
  if (ending) notes.push({ kind: "end", summary: `${STATUS_LABELS[ending.status]}. ${ending.reason}` });
  await writeTrace(tx, ctx, id, notes);
}
