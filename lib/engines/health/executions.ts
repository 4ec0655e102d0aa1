import type { Execution } from "@/lib/formats/executions";
import { planPath } from "@/lib/formats/paths";
import type { TestResult } from "@/lib/formats/reports/report";
import { unique } from "../collections";

/** These bound the work that a long log makes. */
export const MOST_RUNS = 300;
const MOST_EXECUTIONS = 10_000;

/** The latest that there is room for, newest first. */
export function latestExecutions(executions: Execution[]): Execution[] {
  const sorted = executions.toSorted((a, b) => b.time - a.time).slice(0, MOST_EXECUTIONS);
  const attempts = new Map<string, number>();
  const runs = new Set<string>();
  const end = sorted.findIndex(({ feature, build, time }) => {
    const attempt = (attempts.get(`${feature} ${build}`) ?? 0) + 1;
    attempts.set(`${feature} ${build}`, attempt);
    return runs.add(`${build ?? `${feature} ${time}`} ${attempt}`).size > MOST_RUNS;
  });
  return end === -1 ? sorted : sorted.slice(0, end);
}

export interface PlanVersion {
  testIds: string[];
  /** False for the plan's first version, when that was committed after the execution. */
  wasCurrent: boolean;
}

/** An event names only failures. The plan's other tests passed if it is the plan that ran; otherwise they are unknown. */
export function resultsOf({ feature, testCount, failures }: Execution, plan: PlanVersion | null): TestResult[] {
  const messages = new Map(failures.map(({ testId, message }) => [testId, message]));
  const isWhatRan =
    plan !== null &&
    (testCount === null ? plan.wasCurrent : testCount === plan.testIds.length) &&
    failures.every(({ testId }) => plan.testIds.includes(testId));
  return unique([...(isWhatRan ? plan.testIds : []), ...messages.keys()]).map((title) => ({
    file: planPath(feature),
    suite: [feature],
    title,
    variant: "",
    outcome: messages.has(title) ? "failed" : "passed",
    durationMs: null,
    message: messages.get(title) || null,
  }));
}
