import type { CommandResult } from "@/lib/adapters/commands/execute";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import type { Outcome } from "@/lib/engines/verification/machine";
import type { CycleState, EvidenceFile, ExitReason } from "@/lib/engines/verification/model";
import { evidenceOf } from "@/lib/engines/verification/report";
import { endingOf } from "@/lib/engines/verification/steps/expect";
import { marked } from "@/lib/engines/verification/steps/transcript";
import { recorder, type Subject } from "../drive/evidence";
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

export const stopped = (reason: ExitReason, message: string): Outcome => ({
  type: "stopped",
  exit: { reason, message },
});

export const refused = (message: string): Outcome => stopped("safety-refusal", message);

export function note(turn: Turn, found: Partial<CycleState>): void {
  turn.state = { ...turn.state, ...found };
}

export async function noteAndSave(turn: Turn, found: Partial<CycleState>): Promise<void> {
  turn.host.signal?.throwIfAborted();
  note(turn, found);
  await turn.host.save(turn.state);
}

export function noteEvidence(turn: Turn, files: EvidenceFile[]): void {
  const others = (turn.state.otherEvidence ?? []).filter(({ path }) => !files.some((file) => file.path === path));
  note(turn, { otherEvidence: [...others, ...files] });
}

/** Runs a command that is no scenario's, and keeps its line, its output and how it ended. */
export async function withEvidence<T extends { result: CommandResult }>(
  { host, state }: Turn,
  bench: Workbench,
  subject: Subject & { command: string },
  work: () => Promise<T>,
): Promise<T & { evidence: EvidenceFile[] }> {
  const open = recorder(bench, { round: state.round, keepEvidence: host.writeEvidence, earlier: evidenceOf(state) });
  const recording = await open(subject);
  const value = await work();
  recording.write(marked("$", subject.command), marked("|", value.result.log), `It ${endingOf(value.result)}.`);
  return { ...value, evidence: await recording.keep() };
}
