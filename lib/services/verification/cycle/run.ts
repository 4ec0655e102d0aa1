import { advance, isFinished, type Outcome } from "@/lib/engines/verification/machine";
import type { CycleState, Phase } from "@/lib/engines/verification/model";
import { runBaseline } from "./baseline";
import { diagnose } from "./diagnose";
import { fixByAgent, fixByPerson } from "./fix";
import type { CycleHost } from "./host";
import { markedAsCycle, refuseNesting } from "./nesting";
import { checkScope, plan } from "./plan";
import { rollBack } from "./rollback";
import { runMatrix } from "./scenarios";
import { type Checkout, noteAndSave, stopped, type Turn } from "./turn";

async function reverify(turn: Turn, checkout: Checkout): Promise<Outcome> {
  const baseline = await runBaseline(turn, checkout);
  return baseline.type === "stopped" ? baseline : runMatrix(turn, checkout);
}

async function cleanUp({ host, state }: Turn): Promise<Outcome> {
  await host.cleanUp?.(state);
  return { type: "done", summary: "Its processes have ended, and its checkouts are removed." };
}

type Step =
  { run(turn: Turn): Promise<Outcome> | Outcome } | { runIn(turn: Turn, checkout: Checkout): Promise<Outcome> };

function stepOf({ host: { diagnoser, fixer, hasJudge }, state }: Turn): Step {
  const steps: Record<Phase, Step> = {
    "PRE-FLIGHT": { run: checkScope },
    PLAN: { run: plan },
    BASELINE: { runIn: runBaseline },
    "ADVERSARIAL E2E": { runIn: runMatrix },
    CHECK: { run: () => ({ type: "check", hasFixer: fixer !== null, hasJudge }) },
    DIAGNOSIS: diagnoser ? { runIn: diagnose } : { run: diagnose },
    FIX:
      fixer === "person"
        ? { run: fixByPerson }
        : fixer
          ? { runIn: (turn, checkout) => fixByAgent(turn, checkout, fixer) }
          : { run: () => stopped("no-fixer", "A fix is due, and nobody was named to make it.") },
    "RE-VERIFY": { runIn: reverify },
    ROLLBACK: { run: rollBack },
    EXIT: { run: () => ({ type: "done", summary: state.exit?.message ?? "" }) },
    CLEANUP: { run: cleanUp },
  };
  return steps[state.phase];
}

const isAtRest = (state: CycleState): boolean => isFinished(state) || state.waitingFor !== null;

const moveOn = (turn: Turn, outcome: Outcome): Promise<void> =>
  noteAndSave(turn, advance(turn.state, outcome, turn.host.now()));

/** A checkout that a fixer has had its hands on is never used to verify. */
async function workIn(turn: Turn, checkout: Checkout): Promise<void> {
  for (;;) {
    const { phase } = turn.state;
    const step = stepOf(turn);
    await moveOn(turn, await ("run" in step ? step.run(turn) : step.runIn(turn, checkout)));
    if (phase === "FIX" || turn.state.waitingFor || ["ROLLBACK", "EXIT"].includes(turn.state.phase)) return;
  }
}

/** Goes on from the state's phase until the cycle has finished, or waits for a person. */
export async function runCycle(host: CycleHost, state: CycleState): Promise<CycleState> {
  refuseNesting();
  const turn: Turn = { host, state };
  while (!isAtRest(turn.state)) {
    const step = stepOf(turn);
    if ("run" in step) await moveOn(turn, await step.run(turn));
    else
      await host.withBench(turn.state.head, (bench) =>
        workIn(turn, { bench: markedAsCycle(bench), isPrepared: false }),
      );
  }
  return turn.state;
}
