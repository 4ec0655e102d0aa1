import { argumentsIn, dotted, lastNameOf } from "@/lib/formats/test-code/anatomy/build";
import type { Routine } from "@/lib/formats/test-code/anatomy/model";
import type { Step, StepOf, Term } from "@/lib/formats/test-code/anatomy/terms";
import { blocksIn, walkTerms } from "@/lib/formats/test-code/anatomy/walk";
import { both, type Halt, haltsIf, opposite, type Truth } from "./halt";
import { skipIn } from "./markers";
import { asksEnvironment, type Constants, truthOf } from "./truth";

export interface Flow {
  constants: Constants;
  /** Those that may be followed. */
  helpers: Routine[];
  /** Whether these steps are reached. */
  reached: Truth;
}

/** `testenv.SkipIfShort(t)` or `self.skip_unless_posix()`, from code that was not followed. */
function isNamedAsGuard(call: Term): boolean {
  const [name, first] = [lastNameOf(call), argumentsIn(call)[0]];
  const isOfTest = dotted(first) === "t" || /^(?:self\.)?\w+$/.test(dotted(call));
  return isOfTest && (/^skip_?(?:if|unless)/i.test(name) || (/^[sS]kip[A-Z]/.test(name) && dotted(first) === "t"));
}

function haltsOfCall(term: Term, step: Step, flow: Flow): Halt[] {
  const isThrown = step.kind === "leave" && step.how === "throw";
  const skip = skipIn(term, isThrown, flow.constants);
  // What gives a value has not skipped, unless it is `importorskip`.
  if (skip && (step.kind !== "bind" || skip.truth === null))
    return haltsIf(both(flow.reached, skip.truth), skip.how, step);
  const helper = term.kind === "call" && flow.helpers.find(({ name }) => name.split(".").at(-1) === lastNameOf(term));
  if (!helper) {
    const isGuard = step.kind === "do" && term.kind === "call" && isNamedAsGuard(term);
    return isGuard ? haltsIf(both(flow.reached, null), `is skipped by \`${dotted(term)}\``, step) : [];
  }
  const given = helper.parameters.map((name, at) => [name, argumentsIn(term)[at] ?? null] as const);
  const helpers = flow.helpers.filter((other) => other !== helper);
  const isLocal = (name: string): Term | null | undefined => flow.constants.get(name);
  const constants = new Map(
    given.map(([name, arg]) => [name, (arg?.kind === "name" ? isLocal(arg.name) : arg) ?? null]),
  );
  const inner = skipsAmong(helper.steps, { ...flow, helpers, constants });
  return inner.map((halt) => ({ ...halt, how: `${halt.how} in \`${helper.name}\``, at: step }));
}

/** In a test or a hook, Mocha's `this` is a context, whose own `pending` means nothing. */
const RUNNING_TEST_PENDING = /^this\.(?:test|currentTest|runnable)(?:\.parent)*\.pending$/;

export function haltsOfPending(step: StepOf<"bind">, { reached, constants }: Flow): Halt[] {
  return step.value ? haltsIf(both(reached, truthOf(step.value, constants)), "is marked as `pending`", step) : [];
}

export function mayLeave(step: Step): boolean {
  return step.kind === "leave" || blocksIn(step).some((block) => block.some(mayLeave));
}

/** The calls that skip, among some steps and the helpers that they call. */
export function skipsAmong(steps: Step[], flow: Flow): Halt[] {
  let { reached } = flow;
  return steps.flatMap((step) => {
    const here = { ...flow, reached };
    const within = (block: Step[], truth: Truth): Halt[] =>
      skipsAmong(block, { ...here, reached: both(here.reached, truth) });
    if (mayLeave(step)) reached = both(reached, null);
    if (step.kind === "do") return haltsOfCall(step.term, step, here);
    if (step.kind === "bind" && RUNNING_TEST_PENDING.test(dotted(step.targets[0]))) return haltsOfPending(step, here);
    if (step.kind === "leave" || step.kind === "bind") return step.value ? haltsOfCall(step.value, step, here) : [];
    if (step.kind === "branch") {
      const truth = truthOf(step.condition, flow.constants);
      const [first, second] = [within(step.steps, truth), within(step.otherwise, opposite(truth))];
      return [...first, ...second].map((halt) => ({ ...halt, at: { start: step.start, end: halt.at.end } }));
    }
    // A test may be checking that a skip is raised.
    return blocksIn(step).flatMap((block) => within(block, null));
  });
}

function doesWork(steps: Step[]): boolean {
  let isWork = false;
  const work = steps.filter((step) => step.kind !== "bind" || step.value?.kind !== "function");
  walkTerms(work, ({ kind }) => {
    isWork ||= kind === "call";
    return !isWork;
  });
  return isWork;
}

/** A `return` that cuts off the work after it, always or in some environments. */
export function earlyReturnsAmong(steps: Step[], constants: Constants, isWorkAfter = false): Halt[] {
  return steps.flatMap((step, at) => {
    const cutsOff = (): boolean => isWorkAfter || doesWork(steps.slice(at + 1));
    if (step.kind === "leave") return step.how === "return" && cutsOff() ? haltsIf(true, "returns early", step) : [];
    if (step.kind === "with" || step.kind === "try")
      return earlyReturnsAmong(step.steps, constants).filter(({ isCertain }) => isCertain);
    if (step.kind !== "branch" || !mayLeave(step)) return [];
    const truth = truthOf(step.condition, constants);
    if (truth === null && !asksEnvironment(step.condition, constants)) return [];
    const taken = truth === false ? step.otherwise : step.steps;
    return earlyReturnsAmong(taken, constants, cutsOff()).map((halt) => ({
      ...halt,
      isCertain: halt.isCertain && truth !== null,
      at: { start: step.start, end: halt.at.end },
    }));
  });
}
