import type { Plan } from "../plan";
import type { Scenario } from "./model";

/**
 * A scenario for each test of a Specfuse plan. Its `expected` is prose, which may well call for a command to fail, so
 * nothing is expected of the steps and a reviewer judges the evidence. An id that is `taken` gets a number.
 */
export function importScenarios({ feature, tests }: Pick<Plan, "feature" | "tests">, taken: string[] = []): Scenario[] {
  const used = new Set(taken);
  return tests.map(({ test_id, covers, commands, expected }) => {
    let id = test_id;
    for (let count = 2; used.has(id); count++) id = `${test_id}-${count}`;
    used.add(id);
    return {
      id,
      source: "caller-provided",
      category: null,
      actor: "tester",
      preconditions: "none",
      steps: commands.map((command) => ({ kind: "run", command: command.trim(), expect: {}, save: {} })),
      expected: expected.trim(),
      whyNeeded: `${feature} covers: ${covers.trim()}`,
      priority: "M",
      needsJudging: true,
      evidencePath: null,
    };
  });
}
