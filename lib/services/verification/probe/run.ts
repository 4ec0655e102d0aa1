import type { ScenarioResult } from "@/lib/engines/verification/model";
import { Lessons } from "@/lib/engines/verification/probes/lessons";
import type { Subject } from "@/lib/engines/verification/probes/model";
import { carryOut } from "@/lib/engines/verification/probes/run";
import type { Scenario } from "@/lib/formats/verification/model";
import type { Stage } from "../drive/stage";
import { subjectOn } from "./subject";

const opened = new WeakMap<Stage, { subject: Subject; lessons: Lessons }>();

/** Runs a scenario that `deriveProbes` made. The first on a stage notes the files that later ones may go back to. */
export async function runProbe(stage: Stage, scenario: Scenario): Promise<ScenarioResult> {
  const { subject, lessons } = opened.get(stage) ?? { subject: await subjectOn(stage), lessons: new Lessons() };
  opened.set(stage, { subject, lessons });
  const { value, evidence } = await stage.record(scenario, async () => {
    stage.note(`Expected of ${scenario.expected}`);
    const result = await carryOut(scenario, subject, lessons);
    stage.note(
      [`Result: ${result.status}.`, ...new Set([result.actual, ...result.issues.map(({ message }) => message)])].join(
        "\n",
      ),
    );
    return result;
  });
  const { hide } = stage.bench;
  const issues = value.issues.map((issue) => ({ ...issue, message: hide(issue.message) }));
  return { scenario, round: stage.round, status: value.status, actual: hide(value.actual), issues, evidence };
}
