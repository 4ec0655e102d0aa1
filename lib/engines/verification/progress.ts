import { plural } from "@/lib/formats/text";
import { resultsOf } from "./loop";
import type { CycleState, Phase } from "./model";

function ofChecks({ baseline, round }: CycleState): string {
  const done = baseline.filter((check) => check.round === round).length;
  return done === 0 ? "Running the checks" : `Running the checks: ${plural(done, "command")} done`;
}

function ofScenarios(state: CycleState): string {
  const done = resultsOf(state, state.round).length;
  const next = state.scenarios[done];
  return next ? `Scenario ${done + 1} of ${state.scenarios.length}: ${next.id}` : "Ending the application";
}

const LINES: Record<Phase, (state: CycleState) => string> = {
  "PRE-FLIGHT": () => "Checking the changed files against the request",
  PLAN: () => "Working out what the change affects",
  BASELINE: ofChecks,
  "ADVERSARIAL E2E": ofScenarios,
  CHECK: () => "Weighing the results",
  DIAGNOSIS: () => "Diagnosing the failure",
  FIX: ({ round }) => `Making fix ${round}`,
  "RE-VERIFY": (state) => (resultsOf(state, state.round).length > 0 ? ofScenarios : ofChecks)(state),
  ROLLBACK: ({ round }) => `Reverting fix ${round}`,
  EXIT: () => "Ending",
  CLEANUP: () => "Cleaning up",
};

/** One line on what the cycle is doing now. */
export const progressOf = (state: CycleState): string => LINES[state.phase](state);

/** Closes the open phase of a cycle that a fault outside it has stopped for good. It gets no exit, and so no verdict. */
export function stoppedBy(state: CycleState, fault: string, now: Date): CycleState {
  const ending = { status: "failed" as const, summary: fault, endedAt: now.toISOString() };
  const phases = state.phases.map((record) => (record.endedAt ? record : { ...record, ...ending }));
  return { ...state, phases, waitingFor: null };
}
