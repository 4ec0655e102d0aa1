// What people can do to a cycle that is not running at the moment.
import type { Checked } from "@/lib/formats/problem";
import type { Scenario } from "@/lib/formats/verification/model";
import { keptRound, pendingFix } from "./loop";
import { advance, amendFix, isFinished } from "./machine";
import type { CycleState, Issue, ScenarioResult } from "./model";

export interface Judgement {
  scenario: string;
  hasPassed: boolean;
  by: string;
  note: string;
}

const refuse = (message: string): Checked<never> => ({ ok: false, message });

/** The next run takes the commits that the branch has gained. */
export function takeFix(state: CycleState, by: string): Checked<CycleState> {
  if (state.waitingFor !== "fix") return refuse("This verification is not waiting for a fix.");
  return { ok: true, value: { ...amendFix(state, { by }), waitingFor: null } };
}

export function takeJudgement(state: CycleState, { scenario, hasPassed, by, note }: Judgement): Checked<CycleState> {
  if (state.waitingFor !== "judgement") return refuse("This verification is not waiting for a judgement.");
  const fix = pendingFix(state);
  if (fix?.by === by) return refuse("You made this fix, so someone else must judge it.");
  const round = fix?.round ?? keptRound(state);
  const open = state.results.filter((result) => result.round === round && result.status === "unjudged");
  const target = open.find((result) => result.scenario.id === scenario);
  if (!target) return refuse(`The scenario "${scenario}" needs no judgement.`);

  const actual = `${by} judged that it ${hasPassed ? "passed" : "failed"}${note ? `: ${note}` : "."}`;
  const issue: Issue = { severity: "CRITICAL", confidence: 100, message: actual, scenario, location: scenario };
  const judged: ScenarioResult = hasPassed
    ? { ...target, actual, status: "passed" }
    : { ...target, actual, status: "failed", issues: [...target.issues, issue] };
  const results = state.results.map((result) => (result === target ? judged : result));
  return { ok: true, value: { ...state, results, waitingFor: open.length > 1 ? "judgement" : null } };
}

/** They run with the next pass over the matrix. */
export function addScenarios(state: CycleState, added: Scenario[]): Checked<CycleState> {
  if (state.waitingFor !== "fix" && state.phase !== "PRE-FLIGHT")
    return refuse("Scenarios can be added before a verification starts, or while it waits for a fix.");
  const taken = added.find(({ id }) =>
    [...state.request.scenarios, ...state.scenarios].some((other) => other.id === id),
  );
  if (taken) return refuse(`There is already a scenario called "${taken.id}".`);
  const own = added.map((scenario): Scenario => ({ ...scenario, source: "self-authored" }));
  return { ok: true, value: { ...state, scenarios: [...state.scenarios, ...own] } };
}

/** Gives a finished state. The caller has ended whatever was running. */
export function cancelCycle(state: CycleState, by: string, now: Date): Checked<CycleState> {
  if (state.exit || isFinished(state)) return refuse("This verification has already ended.");
  const message = `${by} cancelled it.`;
  const stopped = advance(state, { type: "stopped", exit: { reason: "cancelled", message } }, now);
  const left = advance(stopped, { type: "done", summary: message }, now);
  return { ok: true, value: advance(left, { type: "done", summary: "Nothing is left running." }, now) };
}
