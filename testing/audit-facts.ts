import { NO_ANSWERS } from "@/lib/engines/audit/judgement";
import { placeKey } from "@/lib/formats/test-code/place";

export const TASK = ".compozy/tasks/fares/task_01.md";
const placeOf = (title) => ({ file: "fares.test.js", suite: [], title, line: title.length });

export const matchOf = (title, verdict = "covers", more = {}) => ({
  ...{ test: placeOf(title), how: "inferred", verdict, reason: "", source: "", layer: "unit", testsFailure: false },
  ...more,
});

export const rowOf = (text, match, asks = null) => ({
  ...{ key: text, match, asks, runnersUp: [] },
  criterion: { text, file: TASK, line: 9, section: "success", ids: [] },
});

export const findingOf = (flag, more = {}) => ({
  ...{ flag, file: "fares.test.js", line: 3, test: "charges", suite: [], message: "It accepts more.", tags: [] },
  ...{ before: "toBe(2)", after: "toBeDefined()", verdict: "FAIL", priority: "P1", followsPriority: true },
  ...{ fingerprint: flag, ...more },
});

export const checkOf = (stage, verdict = "PASS") => ({
  ...{ stage, verdict, words: ["npm", "run", stage], folder: "", reason: "", durationMs: 1, cause: null, log: null },
  exitCode: verdict === "PASS" ? 0 : 1,
});

export const resultOf = (title, outcome = "passed") => ({
  ...{ ...placeOf(title), variant: "", outcome, message: null, place: placeKey(placeOf(title)) },
});

/** An honest, completed P1 task whose tests pass, with the given parts replaced. */
export function auditOf({ task, taskFacts, facts, runs = {}, answers, history } = {}) {
  const own = {
    ...{ path: TASK, name: "task_01", title: "Fares", status: "completed", type: "", complexity: "", priority: "P1" },
    ...{ prioritySource: { isAssumed: false, reason: "" }, dependencies: [], specSections: [], criteria: [] },
    ...{ subtasks: [], deliverables: [], files: [], memory: null, problems: [], ...task },
  };
  const only = {
    ...{ slug: "fares", task: own, baseline: { commit: "b", source: "task", reason: "" }, commits: [], lacks: [] },
    ...{ missingDeliverables: [], testsFailure: true, findings: [], passages: [] },
    ...{ rows: [rowOf("Charges by the minute", matchOf("charges"))], ...taskFacts },
  };
  return {
    facts: {
      head: "h",
      base: "b",
      findings: [],
      tasks: [only],
      testCases: [],
      knownBugs: [],
      problems: [],
      notes: [],
      ...facts,
    },
    runs: runs && {
      ...{ commit: "h", discovery: { checks: [], e2e: { isSupported: false, signs: [] } }, mutationScore: null },
      ...{ checks: [checkOf("unit")], tests: [resultOf("charges")], coverage: { head: null, base: null }, ...runs },
    },
    answers: { ...NO_ANSWERS, ...answers },
    history,
  };
}
