import { plural } from "@/lib/formats/text";
import type { Scenario } from "@/lib/formats/verification/model";
import type { ScenarioResult } from "../model";
import { isGood } from "./lead-up";
import type { Lessons } from "./lessons";
import { type Subject, Untellable } from "./model";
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
  if (trial.maskedInput && trial.variantsTried === 0)
    return skipped(`${trial.name} breaks on any unknown value or word for ${trial.maskedInput}, which hides the rest.`);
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

  const attempt = async (isLast: boolean): Promise<ProbeResult> => {
    const trial = new Trial(subject, steps, step, probe, lessons);
    trial.isRetry = isLast;
    for (const write of isLast ? probe.setUp : []) if (write.kind === "http") await subject.perform(write);
    try {
      return resultOf(scenario, trial, await rule.run(trial));
    } catch (error) {
      if (!(error instanceof Untellable)) throw error;
      if (trial.findings.length > 0) return resultOf(scenario, trial, undefined);
      if (isLast || !error.isWorthRetrying) return skipped(error.message);
      trial.hasSpoilt = true;
    } finally {
      if (trial.hasSpoilt) {
        await subject.rewind();
        lessons.serial = 1;
      }
    }
    return attempt(true);
  };
  return attempt(false);
}
