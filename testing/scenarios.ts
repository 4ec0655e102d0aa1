import type { Expectation, HttpCall, Scenario, Step } from "@/lib/formats/verification/model";

export const call = (method: string, path: string, more: Partial<HttpCall> = {}): HttpCall => ({
  method,
  path,
  headers: {},
  ...more,
});

export const httpStep = (
  method: string,
  path: string,
  more: Partial<HttpCall> = {},
  expect: Expectation = {},
  save: Step["save"] = {},
): Step => ({ kind: "http", call: call(method, path, more), expect, save });

export const runStep = (command: string, expect: Expectation = {}, save: Step["save"] = {}): Step => ({
  kind: "run",
  command,
  expect,
  save,
});

export function scenarioOf(id: string, steps: Step[], more: Partial<Scenario> = {}): Scenario {
  return {
    ...{ id, steps, source: "caller-provided", category: null, priority: "H" },
    ...{ actor: "customer", preconditions: "none", expected: "It works.", whyNeeded: "The main path." },
    ...{ needsJudging: false, evidencePath: null, ...more },
  };
}
