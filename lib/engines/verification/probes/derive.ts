import type { Scenario, Step, VerificationRequest } from "@/lib/formats/verification/model";
import { groupBy, uniqueBy } from "../../collections";
import { isRead, isSignIn, nameOf } from "./actions";
import { inputsOf } from "./inputs";
import { partsOf } from "./inputs/arguments";
import { type DrivenStep, isGood } from "./lead-up";
import type { Driven } from "./model";
import { promisesOf } from "./promises";
import { readsNamedIn } from "./readers";
import { RULES } from "./rules";

interface Target {
  scenario: Scenario;
  index: number;
  step: DrivenStep;
}

const MOST_TARGETS = 12;
const MOST_READS = 6;
const MOST_SET_UP = 8;

const actionOf = (step: DrivenStep): Driven =>
  step.kind === "http" ? { kind: "http", call: step.call } : { kind: "run", command: step.command };

const needsNoValues = (action: Driven): boolean => !JSON.stringify(action).includes("${");

const shapeOf = ({ step }: Target): string => [nameOf(step), ...inputsOf(step).map(({ label }) => label)].join();

/** One good step for each route or subcommand, writes first. A bare read is varied only if there is nothing else. */
function targetsOf(scenarios: Scenario[]): Target[] {
  const all = scenarios.flatMap((scenario) =>
    scenario.steps.flatMap((step, index) =>
      isGood(step) && (step.kind === "http" || partsOf(step.command)) ? [{ scenario, index, step }] : [],
    ),
  );
  const rankOf = ({ step }: Target): number => {
    if (!isRead(step)) return isSignIn(step) ? 2 : 0;
    return inputsOf(step).length > 0 || (step.kind === "http" && Object.keys(step.call.headers).length > 0) ? 1 : 3;
  };
  const ranked = uniqueBy(all, shapeOf).sort((left, right) => rankOf(left) - rankOf(right));
  return ranked.filter((target, at) => at === 0 || rankOf(target) < 3).slice(0, MOST_TARGETS);
}

function probesOf({ scenario, index, step }: Target, request: VerificationRequest): Scenario[] {
  const goodSteps = (scenarios: Scenario[]): Driven[] =>
    scenarios.flatMap(({ steps }) => steps.filter(isGood).map(actionOf));
  const promises = promisesOf(request.requirements, step, goodSteps(request.scenarios));
  const others = goodSteps(request.scenarios.filter((each) => each !== scenario));
  const reads = uniqueBy(
    [...others.filter((each) => isRead(each) && needsNoValues(each)), ...readsNamedIn(request.requirements, step)],
    nameOf,
  ).slice(0, MOST_READS);
  const earlier = goodSteps(request.scenarios.slice(0, request.scenarios.indexOf(scenario)));
  const setUp = earlier.filter((each) => each.kind === "http" && !isRead(each) && needsNoValues(each));
  return RULES.filter((rule) => rule.appliesTo(step, promises)).map((rule) => ({
    id: `${scenario.id}-${index + 1}-${rule.id}`,
    source: "self-authored",
    category: rule.category,
    actor: scenario.actor,
    preconditions: scenario.preconditions,
    steps: scenario.steps.with(index, { ...step, ...rule.adapt?.(step, promises) }),
    expected: `${nameOf(step)}: ${rule.expected}`,
    whyNeeded: rule.whyNeeded,
    // Failed sign-ins may lock the account that other probes need.
    priority: isSignIn(step) ? "L" : rule.priority,
    needsJudging: false,
    evidencePath: null,
    probe: { rule: rule.id, step: index, reads, setUp: setUp.slice(0, MOST_SET_UP), promises },
  }));
}

/** By priority, and within one, breadth first: every category has a probe before any has two. */
export function deriveProbes(request: VerificationRequest): Scenario[] {
  const probes = targetsOf(request.scenarios).flatMap((target) => probesOf(target, request));
  const cells = groupBy(probes, ({ category, priority }) => `${category} ${priority}`).values();
  const turns = [...cells].flatMap((cell) =>
    cell.map((probe, turn) => ({ probe, turn, rank: "HML".indexOf(probe.priority) })),
  );
  return turns.sort((left, right) => left.rank - right.rank || left.turn - right.turn).map(({ probe }) => probe);
}

/** These judge the product, and are not the product. */
const CHORE = /check|verif|valid|smoke|format|bench|migrat|set-?up|install/i;

/** For a request with no scenario: its required commands that run the repository's own program stand in for one. */
export function deriveFromCommands(request: VerificationRequest): Scenario[] {
  const steps = request.commands.flatMap(({ command }): Step[] => {
    const parts = partsOf(command);
    const isUse = parts && parts.words.length > 0 && !CHORE.test(`${parts.program} ${parts.subcommand}`);
    return isUse ? [{ kind: "run", command, expect: { exit: 0 }, save: {} }] : [];
  });
  const scenario: Scenario = {
    ...{ id: "required", source: "self-authored", category: null, priority: "H", steps },
    ...{ actor: "user", preconditions: "The required commands have run.", expected: "", whyNeeded: "" },
    ...{ needsJudging: false, evidencePath: null },
  };
  return deriveProbes({ ...request, scenarios: [scenario] });
}
