import type { BaselineResult, CycleState, ExitReason, Issue, ScenarioResult, Verdict } from "./model";

const LEAST_CONFIDENCE = 50;
const SURE_CONFIDENCE = 80;

/** After these, no scenario has been tried, and none needs to be for a verdict. */
const EARLY_EXITS: ExitReason[] = ["pre-flight", "baseline"];

export const isNitpick = ({ confidence }: Issue): boolean => confidence < SURE_CONFIDENCE;

export const wasExecuted = ({ status }: ScenarioResult): boolean => status !== "skipped";

/** The last round that says something of the code as it stands: a reverted fix takes its results with it. */
function standing<T extends { round: number }>({ fixes }: CycleState, records: T[]): T[] {
  const reverted = new Set(fixes.filter(({ outcome }) => outcome === "reverted").map(({ round }) => round));
  return records.filter(({ round }) => !reverted.has(round));
}

export function baselineOf(state: CycleState): BaselineResult[] {
  return [
    ...new Map(standing(state, state.baseline).map((check) => [`${check.name}\n${check.command}`, check])).values(),
  ];
}

/** Each scenario's latest result. Once the cycle has ended, one that never ran is listed as skipped. */
export function scenarioTableOf(state: CycleState): ScenarioResult[] {
  const { exit, round } = state;
  const latest = new Map(standing(state, state.results).map((result) => [result.scenario.id, result]));
  if (exit && EARLY_EXITS.includes(exit.reason)) return [...latest.values()];
  const planned = [...state.request.scenarios, ...state.scenarios, ...[...latest.values()].map((it) => it.scenario)];
  return [...new Map(planned.map((scenario) => [scenario.id, scenario])).values()].flatMap((scenario) => {
    const actual = "The cycle ended before it was run.";
    return (
      latest.get(scenario.id) ?? (exit ? { scenario, round, status: "skipped", actual, issues: [], evidence: [] } : [])
    );
  });
}

const certain = (message: string, location: string, scenario: string | null = null): Issue => ({
  severity: "CRITICAL",
  confidence: 100,
  message,
  scenario,
  location,
});

function issuesOfResult({ fixes }: CycleState, { scenario, status, actual, issues }: ScenarioResult): Issue[] {
  const found = status === "failed" && issues.length === 0 ? [certain(actual, scenario.id, scenario.id)] : issues;
  const diagnosis = fixes.findLast((fix) => fix.diagnosis?.scenario === scenario.id)?.diagnosis;
  if (!diagnosis || status !== "failed") return found;
  const location = diagnosis.line === null ? diagnosis.file : `${diagnosis.file}:${diagnosis.line}`;
  return found.map((issue) => ({ ...issue, location }));
}

const isCritical = ({ severity }: Issue): boolean => severity === "CRITICAL";

/** Why a cycle that has ended cannot approve, though no issue of a check or scenario says so. */
function obstaclesIn(state: CycleState): Issue[] {
  const { exit, request, impact } = state;
  if (!exit || exit.reason === "cancelled") return [];
  if (exit.reason !== "goal-met")
    return [certain(exit.message, (exit.reason === "not-ready" && request.app?.start) || "the request")];
  const table = scenarioTableOf(state);
  const unmet = table.filter(
    ({ scenario, status }) => status === "failed" || (status === "skipped" && scenario.source === "caller-provided"),
  );
  if (unmet.length > 0) return unmet.map(({ scenario: { id }, actual }) => certain(actual, id, id));
  if (table.some(wasExecuted)) return [];
  if (!impact?.isInert)
    return [certain("No scenario was run, and only an inert refactor may have none.", "the request")];
  const isUnproven = impact.restsOnTests && state.baseline.length === 0;
  return isUnproven ? [certain("No check was run, so nothing shows that the refactor is inert.", "the request")] : [];
}

/** What stands against the code now, gravest first. An unsure issue is dropped, or is only a LOW nitpick. */
export function issuesOf(state: CycleState): Issue[] {
  const checks = baselineOf(state)
    .filter(
      ({ hasPassed, name, command }) =>
        !hasPassed && !state.issues.some(({ location }) => [name, command].includes(location)),
    )
    .map(({ name, summary, command }) => certain(`The check ${name} failed: ${summary}`, command));
  const found = [
    ...state.issues,
    ...checks,
    ...scenarioTableOf(state).flatMap((result) => issuesOfResult(state, result)),
  ];
  const distinct = new Map(
    found.map((issue) => [JSON.stringify([issue.scenario, issue.location, issue.message]), issue]),
  );
  const issues = [...distinct.values()]
    .filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
    .map((issue): Issue => (isNitpick(issue) ? { ...issue, severity: "LOW" } : issue));
  if (!issues.some(isCritical)) issues.push(...obstaclesIn(state));
  return issues.sort(
    (a, b) => Number(a.severity === "LOW") - Number(b.severity === "LOW") || b.confidence - a.confidence,
  );
}

/** Null while the cycle runs, when it was cancelled, and when a scenario still awaits its reviewer. */
export function verdictOf(state: CycleState): Verdict | null {
  if (!state.exit || state.exit.reason === "cancelled") return null;
  const issues = issuesOf(state);
  if (issues.some(isCritical)) return "REQUEST_CHANGES";
  if (scenarioTableOf(state).some(({ status }) => status === "unjudged")) return null;
  return issues.length > 0 ? "COMMENT" : "APPROVE";
}
