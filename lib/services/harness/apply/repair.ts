import { lessonFrom } from "@/lib/engines/dispatch/gotchas";
import type { RunEvent } from "@/lib/engines/harness/apply/machine";
import { logTail } from "../../commands/run";
import { dispatch, itemsFor, obstacleToAgents } from "./dispatch";
import type { Work } from "./state";
import { itemsUnderWritten } from "./waves";

export async function makeRepair(work: Work): Promise<RunEvent> {
  const { ledger } = work;
  const { fixer, fault, repairs } = work.run;
  if (!fixer || !fault) throw new Error("There is nothing to repair.");
  const obstacle = await obstacleToAgents(work);
  if (obstacle) return obstacle;
  const wasRed = fault.cause !== "conformance mismatch";
  const log = await logTail(
    work.ctx,
    wasRed ? ledger.trials.findLast(({ verdict }) => verdict !== "passed")?.logId : null,
  );
  const failure = [fault.summary, ...fault.details].join("\n");
  ledger.strays = [];
  const repair = { attempt: repairs.length, cause: fault.cause, failure, log };
  const { kept, said, summary, logId } = await dispatch(work, fixer, itemsFor(work, fixer), repair);
  work.notes.push({ kind: "phase", summary, logId, detail: { phase: "repair", cause: fault.cause, touched: kept } });
  ledger.lesson = wasRed && kept.length > 0 ? { paths: kept, lesson: lessonFrom(failure, said) } : null;
  ledger.isTraced = true;
  ledger.writtenOver = itemsUnderWritten(work);
  return { type: "edited", agents: [fixer] };
}
