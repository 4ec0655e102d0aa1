import { shortCommit } from "@/lib/formats/ids";
import type { VerificationRequest } from "@/lib/formats/verification/model";
import {
  brokenByFix,
  type Exit,
  exitAtCheck,
  exitForRepeat,
  failuresOf,
  idsOf,
  keptRound,
  pendingFix,
  placeOf,
  resultsOf,
} from "./loop";
import type { CycleState, Diagnosis, Fix, Phase, PhaseRecord } from "./model";

/** What a phase came to. The runner has already put its findings in the state. */
export type Outcome =
  | { type: "done"; summary: string; isSkipped?: boolean }
  | { type: "stopped"; exit: Exit }
  | { type: "check"; hasFixer: boolean; hasJudge: boolean }
  | { type: "diagnosed"; diagnosis: Diagnosis; fixer: string | null }
  | { type: "fixed"; commits: string[]; summary: string }
  | { type: "unfixed"; reason: string }
  | { type: "reverted"; head: string };

export interface CycleStart extends Pick<CycleState, "base" | "head" | "branch"> {
  request: VerificationRequest;
}

/** Who a fix is by, until a person says that it is theirs. */
const A_PERSON = "a person";

const FOLLOWING: Partial<Record<Phase, Phase>> = {
  "PRE-FLIGHT": "PLAN",
  PLAN: "BASELINE",
  BASELINE: "ADVERSARIAL E2E",
  "ADVERSARIAL E2E": "CHECK",
  "RE-VERIFY": "CHECK",
  EXIT: "CLEANUP",
};

type Ending = Pick<PhaseRecord, "status" | "summary">;
const passed = (summary: string): Ending => ({ status: "passed", summary });
const failed = (summary: string): Ending => ({ status: "failed", summary });

function enter(state: CycleState, phase: Phase, now: Date): CycleState {
  const record: PhaseRecord = {
    phase,
    round: state.round,
    status: "running",
    summary: "",
    startedAt: now.toISOString(),
    endedAt: null,
  };
  return { ...state, phase, phases: [...state.phases, record] };
}

function leave(state: CycleState, ending: Ending, next: Phase | undefined, now: Date): CycleState {
  const phases = state.phases.map((record) =>
    record.endedAt ? record : { ...record, ...ending, endedAt: now.toISOString() },
  );
  return next ? enter({ ...state, phases }, next, now) : { ...state, phases };
}

export function amendFix(state: CycleState, change: Partial<Fix>): CycleState {
  return { ...state, fixes: state.fixes.map((fix) => (fix.outcome === "pending" ? { ...fix, ...change } : fix)) };
}

export function newCycle({ request, base, head, branch }: CycleStart, now: Date): CycleState {
  const nothing = {
    dirtyFiles: {},
    changedFiles: [],
    phases: [],
    impact: null,
    scenarios: [],
    baseline: [],
    results: [],
  };
  const start = { request, base, head, branch, startHead: head, round: 0, fixes: [], issues: [] };
  return enter(
    { version: 1, ...start, ...nothing, phase: "PRE-FLIGHT", waitingFor: null, exit: null },
    "PRE-FLIGHT",
    now,
  );
}

export const isFinished = ({ phase, phases }: CycleState): boolean =>
  phase === "CLEANUP" && phases.every(({ endedAt }) => endedAt);

function stop(state: CycleState, exit: Exit, now: Date): CycleState {
  const { reason, message } = exit;
  const isTheFixesFault = state.phase === "RE-VERIFY" && (reason === "baseline" || reason === "not-ready");
  if (isTheFixesFault) return leave(amendFix(state, { reason: message }), failed(message), "ROLLBACK", now);
  // A fix that reached the branch stays there unless it is reverted.
  const outcome = pendingFix(state)?.commits.length ? "kept" : reason === "safety-refusal" ? "refused" : "empty";
  const ending: Ending =
    reason === "cancelled"
      ? { status: "skipped", summary: message }
      : reason === "goal-met"
        ? passed(message)
        : failed(message);
  return leave({ ...amendFix(state, { outcome, reason: message }), exit, waitingFor: null }, ending, "EXIT", now);
}

function check(state: CycleState, { hasFixer, hasJudge }: Outcome & { type: "check" }, now: Date): CycleState {
  const isTried = pendingFix(state) !== null;
  const broken = isTried ? brokenByFix(state) : [];
  if (broken.length > 0) {
    const reason = `The fix broke what was green: ${broken.join(", ")}.`;
    return leave(amendFix(state, { reason }), failed(reason), "ROLLBACK", now);
  }
  const latest = resultsOf(state, isTried ? state.round : keptRound(state));
  const hasFailure = latest.some(({ status }) => status === "failed");
  if (hasJudge && !hasFailure && latest.some(({ status }) => status === "unjudged"))
    return { ...state, waitingFor: "judgement" };
  const settled = amendFix(state, { outcome: "kept" });
  const exit = exitAtCheck(settled, hasFixer);
  return exit
    ? stop(settled, exit, now)
    : leave(settled, failed(`Failing: ${idsOf(failuresOf(settled))}.`), "DIAGNOSIS", now);
}

/** The count rises here, so a fix that is cut short or comes to nothing is still one of the five. */
function dispatch(state: CycleState, { diagnosis, fixer }: Outcome & { type: "diagnosed" }, now: Date): CycleState {
  const exit = exitForRepeat(state, diagnosis);
  if (exit) return stop(state, exit, now);
  const round = state.round + 1;
  const fix: Fix = {
    round,
    diagnosis,
    by: fixer ?? A_PERSON,
    from: state.head,
    commits: [],
    outcome: "pending",
    reason: null,
  };
  const dispatched: CycleState = { ...state, round, fixes: [...state.fixes, fix], waitingFor: fixer ? null : "fix" };
  return leave(dispatched, passed(`${diagnosis.scenario}, in ${placeOf(diagnosis)}: ${diagnosis.cause}`), "FIX", now);
}

export function advance(state: CycleState, outcome: Outcome, now: Date): CycleState {
  if (isFinished(state)) throw new Error("This verification has finished, and cannot go on. Start another.");
  switch (outcome.type) {
    case "done": {
      const isRun = state.phase === "ADVERSARIAL E2E" || state.phase === "RE-VERIFY";
      const hasFailure = isRun && resultsOf(state, state.round).some(({ status }) => status === "failed");
      const status = outcome.isSkipped ? "skipped" : hasFailure ? "failed" : "passed";
      return leave(state, { status, summary: outcome.summary }, FOLLOWING[state.phase], now);
    }
    case "stopped":
      return stop(state, outcome.exit, now);
    case "check":
      return check(state, outcome, now);
    case "diagnosed":
      return dispatch(state, outcome, now);
    case "fixed": {
      const { commits, summary } = outcome;
      return leave(
        { ...amendFix(state, { commits }), head: commits.at(-1) ?? state.head },
        passed(summary),
        "RE-VERIFY",
        now,
      );
    }
    case "unfixed":
      return leave(amendFix(state, { outcome: "empty", reason: outcome.reason }), failed(outcome.reason), "CHECK", now);
    case "reverted": {
      const reverted = { ...amendFix(state, { outcome: "reverted" }), head: outcome.head };
      return leave(reverted, passed(`Fix ${state.round} was reverted by ${shortCommit(outcome.head)}.`), "CHECK", now);
    }
  }
}
