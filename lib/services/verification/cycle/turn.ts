import type { Workbench } from "@/lib/adapters/commands/workbench";
import type { Outcome } from "@/lib/engines/verification/machine";
import type { CycleState, EvidenceFile, ExitReason } from "@/lib/engines/verification/model";
import type { CycleHost } from "./host";

/** One run of a cycle. A phase puts what it finds in `state`. */
export interface Turn {
  host: CycleHost;
  state: CycleState;
}

/** A checkout of the cycle's head, which phases share until the head moves. */
export interface Checkout {
  bench: Workbench;
  /** Whether it has been installed and built. */
  isPrepared: boolean;
}

export const stopped = (reason: ExitReason, message: string): Outcome => ({ type: "stopped", exit: { reason, message } });

export const refused = (message: string): Outcome => stopped("safety-refusal", message);

export function note(turn: Turn, found: Partial<CycleState>): void {
  turn.state = { ...turn.state, ...found };
}

/** For those who are watching. */
export function noteAndSave(turn: Turn, found: Partial<CycleState>): Promise<void> {
  note(turn, found);
  return turn.host.save(turn.state);
}

export async function keepText({ host }: Turn, file: Pick<EvidenceFile, "path" | "of" | "round">, text: string): Promise<EvidenceFile> {
  const content = Buffer.from(text);
  const kept = { ...file, mediaType: "text/plain", bytes: content.length };
  await host.writeEvidence(kept, content);
  return kept;
}
