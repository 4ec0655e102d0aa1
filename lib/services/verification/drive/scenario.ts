import type { ScenarioResult } from "@/lib/engines/verification/model";
import { briefly, commandMismatches, endingOf, replyMismatches } from "@/lib/engines/verification/steps/expect";
import { fillCall, fillExpectation, savedValue, type Values } from "@/lib/engines/verification/steps/values";
import { oneLine, plural, shorten } from "@/lib/formats/text";
import type { Scenario, Step } from "@/lib/formats/verification/model";
import type { CommandReply, HttpReply } from "@/lib/formats/verification/reply";
import { runSpec } from "./playwright";
import type { Stage } from "./stage";

export interface StepOutcome {
  /** Null for a Playwright spec. */
  reply: HttpReply | CommandReply | null;
  /** What it came to, such as `answered 201`. */
  result: string;
  /** Empty if all that it expects holds. */
  mismatches: string[];
  /** Those that it was given, and those that it saved. */
  values: Values;
}

const LONGEST_NAME = 80;
const LONGEST_ACTUAL = 600;
const NO_STEPS = "It has no steps.";

/** As it was written, so that it is the same in every round. */
export function nameOfStep(step: Step): string {
  const name =
    step.kind === "http" ? `${step.call.method} ${step.call.path}` : step.kind === "run" ? step.command : step.spec;
  return shorten(oneLine(name), LONGEST_NAME);
}

async function act(stage: Stage, step: Step, values: Values): Promise<Omit<StepOutcome, "values">> {
  const { hide } = stage.bench;
  const known = { ...stage.values, ...values };
  const expected = fillExpectation(step.expect, known);
  if (step.kind === "http") {
    const reply = await stage.send(fillCall(step.call, known));
    return { reply, result: `answered ${reply.status}`, mismatches: replyMismatches(expected, reply, hide) };
  }
  if (step.kind === "run") {
    const reply = await stage.run(step.command, { values: known });
    return { reply, result: endingOf(reply), mismatches: commandMismatches(expected, reply, hide) };
  }
  const { passed, problems } = await runSpec(stage, step.spec, values);
  return {
    reply: null,
    result: `passed ${plural(passed, "test")}`,
    mismatches: problems.map((problem) => briefly(problem, hide)),
  };
}

/** Fills `${name}` in, acts, checks the expectations and saves. Call it within `stage.record`. */
async function runStep(stage: Stage, step: Step, values: Values): Promise<StepOutcome> {
  const { reply, result, mismatches } = await act(stage, step, values);
  const saved = Object.entries(step.save).map(([name, field]) => ({
    name,
    field,
    value: reply ? savedValue(reply, field) : undefined,
  }));
  if (mismatches.length === 0)
    for (const { name, field, value } of saved)
      if (value === undefined) mismatches.push(`there is no ${field} to save as ${name}`);
  const found = saved.filter(({ value }) => value !== undefined).map(({ name, value }) => [name, value]);
  return {
    reply,
    result,
    mismatches,
    values: { ...values, ...Object.fromEntries(found) },
  };
}

/** A command whose outcome is described in prose may be meant to fail. */
const isLeftToJudge = ({ needsJudging }: Scenario, step: Step, { reply }: StepOutcome): boolean =>
  needsJudging &&
  Object.keys(step.expect).length === 0 &&
  reply !== null &&
  ("ending" in reply ? reply.ending === "exited" : !reply.failure);

async function follow(stage: Stage, scenario: Scenario): Promise<{ actual: string; failedAt: string | null }> {
  let values: Values = {};
  const results: string[] = [];
  for (const [index, step] of scenario.steps.entries()) {
    const name = nameOfStep(step);
    const outcome = await runStep(stage, step, values);
    if (outcome.mismatches.length > 0 && !isLeftToJudge(scenario, step, outcome)) {
      const what = outcome.mismatches.map((line) => line.replace(/\.$/, "")).join("; ");
      return { actual: `Step ${index + 1}, ${name}: ${what}.`, failedAt: name };
    }
    values = outcome.values;
    results.push(`${name} ${outcome.result}`);
  }
  const actual = `${results.join("; ")}.`;
  if (!stage.hasApplication || (await stage.isAlive())) return { actual, failedAt: null };
  return { actual: `The application no longer answers, after: ${actual}`, failedAt: scenario.id };
}

/** Runs the steps as they are written, up to the first that fails. */
export async function runScenario(stage: Stage, scenario: Scenario): Promise<ScenarioResult> {
  const { value, evidence } = await stage.record(scenario, async () => {
    const outcome = scenario.steps.length > 0 ? await follow(stage, scenario) : null;
    stage.note(outcome ? `${outcome.failedAt ? "Failed. " : ""}${outcome.actual}` : NO_STEPS);
    return outcome;
  });
  const actual = shorten(stage.bench.hide(value?.actual ?? NO_STEPS), LONGEST_ACTUAL);
  const result = { scenario, round: stage.round, actual, evidence, issues: [] };
  if (!value) return { ...result, status: "skipped" };
  if (!value.failedAt) return { ...result, status: scenario.needsJudging ? "unjudged" : "passed" };
  const issue = {
    severity: "CRITICAL",
    confidence: 100,
    message: actual,
    scenario: scenario.id,
    location: value.failedAt,
  } as const;
  return { ...result, status: "failed", issues: [issue] };
}
