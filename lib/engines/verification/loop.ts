import { firstFew } from "@/lib/formats/sentence";
import { plural } from "@/lib/formats/text";
import type { CycleState, Diagnosis, Fix, ScenarioResult } from "./model";

export type Exit = NonNullable<CycleState["exit"]>;

export const MOST_FIXES = 5;
const SAME_FAILURE_LIMIT = 3;

export const resultsOf = ({ results }: CycleState, round: number): ScenarioResult[] =>
  results.filter((result) => result.round === round);

/** The last round whose results describe the branch: a fix that was reverted, refused or empty changed nothing. */
export const keptRound = ({ fixes }: CycleState): number =>
  fixes.findLast(({ outcome }) => outcome === "kept")?.round ?? 0;

/** In the order in which they ran, so the most important is first. */
export const failuresOf = (state: CycleState): ScenarioResult[] =>
  resultsOf(state, keptRound(state)).filter(({ status }) => status === "failed");

/** A fix that only keeps a failing scenario from being tried has not mended it. */
export function heldToAccount(state: CycleState, result: ScenarioResult): ScenarioResult {
  const isOwed = result.round > 0 && failuresOf(state).some(({ scenario }) => scenario.id === result.scenario.id);
  if (result.status !== "skipped" || !isOwed) return result;
  return { ...result, status: "failed", actual: `It failed before the fix, and cannot be tried now. ${result.actual}` };
}

export const pendingFix = ({ fixes }: CycleState): Fix | null =>
  fixes.findLast(({ outcome }) => outcome === "pending") ?? null;

export const idsOf = (results: ScenarioResult[]): string => firstFew(results.map(({ scenario }) => scenario.id));

/** The checks and scenarios that were green before the pending fix, and fail with it. */
export function brokenByFix(state: CycleState): string[] {
  const wasGreen = resultsOf(state, keptRound(state)).filter(({ status }) => status === "passed" || status === "noted");
  const failing = resultsOf(state, state.round).filter(({ status }) => status === "failed");
  return [
    ...state.baseline
      .filter(({ round, hasPassed }) => round === state.round && !hasPassed)
      .map(({ command }) => command),
    ...failing.map(({ scenario }) => scenario.id).filter((id) => wasGreen.some(({ scenario }) => scenario.id === id)),
  ];
}

/** The line is left out, since any edit above it moves it. */
const isSameFailure = (one: Diagnosis | null, other: Diagnosis): boolean =>
  one?.scenario === other.scenario && one.file === other.file && one.symbol === other.symbol;

export const placeOf = ({ file, line, symbol }: Diagnosis): string =>
  `${file}${line ? `:${line}` : ""}${symbol ? ` (${symbol})` : ""}`;

export function exitForRepeat({ fixes }: CycleState, diagnosis: Diagnosis): Exit | null {
  const earlier = fixes.slice(1 - SAME_FAILURE_LIMIT).filter((fix) => isSameFailure(fix.diagnosis, diagnosis));
  if (earlier.length + 1 < SAME_FAILURE_LIMIT) return null;
  const message = `The same failure came three times running: ${diagnosis.scenario}, in ${placeOf(diagnosis)}.`;
  return { reason: "same-failure", message };
}

/** Null when another fix is due. */
export function exitAtCheck(state: CycleState, hasFixer: boolean): Exit | null {
  const failures = failuresOf(state);
  const kept = state.fixes.filter(({ outcome }) => outcome === "kept").length;
  if (failures.length === 0)
    return { reason: "goal-met", message: `Nothing failed${kept ? `, after ${plural(kept, "fix", "fixes")}` : ""}.` };
  const callers = failures.filter(({ scenario }) => scenario.source === "caller-provided");
  if (state.round === 0 && callers.length > 0)
    return { reason: "caller-scenario", message: `The request's own scenarios failed: ${idsOf(callers)}.` };
  const failed = `${plural(failures.length, "scenario")} failed`;
  if (state.round >= MOST_FIXES)
    return { reason: "cycles-used-up", message: `${failed} after ${MOST_FIXES} fixes, which is the limit.` };
  return hasFixer ? null : { reason: "no-fixer", message: `${failed}, and nobody was named to make a fix.` };
}
