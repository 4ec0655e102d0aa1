import { plural } from "@/lib/formats/text";
import type { Scenario } from "@/lib/formats/verification/model";
import type { ScenarioResult } from "../model";
import { isGood } from "./lead-up";
import { type Subject, Untellable } from "./model";
import type { Lessons } from "./player";
import { RULES } from "./rules";
import { Trial } from "./trial";

export type ProbeResult = Pick<ScenarioResult, "status" | "actual" | "issues">;

const skipped = (actual: string): ProbeResult => ({ status: "skipped", actual, issues: [] });

function resultOf(scenario: Scenario, trial: Trial, seen: string | undefined): ProbeResult {
  const issues = trial.findings
    .map((finding) => ({ ...finding, scenario: scenario.id, location: trial.name }))
    .sort((left, right) => left.severity.localeCompare(right.severity, "en"));
  const [worst] = issues;
  if (worst) return { status: worst.severity === "CRITICAL" ? "failed" : "noted", actual: worst.message, issues };
  if (!seen && trial.variantsTried === 0) return skipped(`${trial.name} has no input of this kind to vary.`);
  return {
    status: "passed",
    actual: seen ?? `${trial.name} handled ${plural(trial.variantsTried, "variant")}.`,
    issues,
  };
}

/** Runs one derived probe, and leaves the application fit for the next. */
export async function carryOut(scenario: Scenario, subject: Subject, lessons: Lessons): Promise<ProbeResult> {
  const { probe, steps } = scenario;
  const rule = RULES.find(({ id }) => id === probe?.rule);
  const step = probe && steps[probe.step];
  if (!probe || !rule || !step || !isGood(step))
    return skipped("This is no probe that this version of Winnow can run.");

  const once = async (): Promise<ProbeResult> => {
    const trial = new Trial(subject, steps, step, probe, lessons);
    try {
      return resultOf(scenario, trial, await rule.run(trial));
    } catch (error) {
      if (!(error instanceof Untellable)) throw error;
      return trial.findings.length > 0 ? resultOf(scenario, trial, undefined) : skipped(error.message);
    } finally {
      if (trial.hasSpoilt) await subject.rewind();
    }
  };
  const result = await once();
  if (result.status !== "skipped" || !/could not be repeated|limits the rate/.test(result.actual)) return result;
  // Earlier probes may have used up a stock or an allowance.
  await subject.rewind();
  return once();
}
