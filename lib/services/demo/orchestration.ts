import { createHash } from "node:crypto";
import { logPath, planPath, registryPath } from "@/lib/formats/paths";
import { DAY_MS, HOUR_MS } from "@/lib/formats/time";
import { CODE_REPOSITORY } from "./code";
import { type DemoFeature, ERAS, FEATURES } from "./product";
import { type DemoCommit, testsAt } from "./specs";

const ERA_DAYS = 21;
const RUN_EVERY_DAYS = 2;

/** The demo's curation tasks, with their issues. The last still waits for its feature's tests to be run. */
const CURATION_TASKS = [
  { id: "FEAT-2026-0102/T04", issue: 41, title: "Curate the suite after dropping text codes", isReady: true },
  { id: "FEAT-2026-0105/T04", issue: 57, title: "Tidy the monthly pass tests", isReady: true },
  { id: "FEAT-2026-0110/T04", issue: 73, title: "Curate the suite after electric bikes", isReady: false },
];

/** The runs, in days ago, in which each test failed. Two sets fail together often enough to qualify, and one pair does not. */
const FAILURES: Record<string, [signal: string, ...daysAgo: number[]]> = {
  "price-extra-minutes": ["expected 3.50, got 3.60", 4, 10, 16, 22, 26, 58],
  "price-receipt-itemised": ["expected a line of 1.50, got 1.60", 4, 10, 16, 22, 58],
  "price-thirty-minutes": ["expected 2.00, got 2.10", 10, 22],
  "unlock-unpaid-refused": ["HTTP 503 from billing", 6, 12, 18, 70],
  "return-full-station-grace": ["HTTP 503 from billing", 6, 12, 18],
  "unlock-by-text-code": ["HTTP 500: no text gateway configured", 24, 44],
  "station-shows-availability": ["free_docks is missing", 80],
};
const REGRESSIONS = [
  { testId: "unlock-by-text-code", filed: 44, resolved: null },
  { testId: "station-shows-availability", filed: 80, resolved: 78 },
];
const FEATURE_WITH_TORN_LINE = "FEAT-2026-0108";

const daysAgoOf = (era: number): number => (ERAS - 1 - era) * ERA_DAYS;
export const eraStart = (era: number, now: Date): Date => new Date(now.getTime() - daysAgoOf(era) * DAY_MS - HOUR_MS);
const commitOf = (daysAgo: number): string => createHash("sha1").update(`larkspur ${daysAgo}`).digest("hex");

type DemoEvent = [daysAgo: number, correlationId: string, type: string, payload: object];

function runEvents(feature: DemoFeature): DemoEvent[] {
  const events: DemoEvent[] = [];
  for (
    let day = daysAgoOf(feature.since) - (daysAgoOf(feature.since) % RUN_EVERY_DAYS);
    day > 0;
    day -= RUN_EVERY_DAYS
  ) {
    const tests = testsAt(feature, ERAS - 1 - Math.ceil(day / ERA_DAYS));
    const failed = tests.flatMap(({ test_id }) =>
      FAILURES[test_id]?.includes(day) ? { test_id, first_signal: FAILURES[test_id][0] } : [],
    );
    const run = {
      task_correlation_id: `${feature.id}/T03`,
      commit_sha: commitOf(day),
      plan_path: `/${planPath(feature.id)}`,
      test_count: tests.length,
    };
    events.push(
      failed.length > 0
        ? [day, feature.id, "qa_execution_failed", { ...run, failed_tests: failed }]
        : [day, feature.id, "qa_execution_completed", run],
    );
  }
  return events;
}

function regressionEvents({ id, tests }: DemoFeature, timeOf: (daysAgo: number) => string): DemoEvent[] {
  return REGRESSIONS.filter(({ testId }) => tests.some(({ test_id }) => test_id === testId)).flatMap(
    ({ testId, filed, resolved }): DemoEvent[] => {
      const about = { implementation_task_correlation_id: `${id}/T01`, test_id: testId };
      const filing = {
        ...about,
        failing_qa_execution_event_ts: timeOf(filed),
        failing_commit_sha: commitOf(filed),
        regression_inbox_file: `inbox/qa-regression/${id}-${testId}.md`,
      };
      const filedEvent: DemoEvent = [filed - 0.01, id, "qa_regression_filed", filing];
      if (resolved === null) return [filedEvent];
      const resolution = {
        ...about,
        filed_event_ts: timeOf(filed - 0.01),
        resolving_qa_execution_event_ts: timeOf(resolved),
        resolving_commit_sha: commitOf(resolved),
      };
      return [filedEvent, [resolved - 0.01, id, "qa_regression_resolved", resolution]];
    },
  );
}

function taskEvents(feature: DemoFeature, issueUrlOf: (issue: number) => string): DemoEvent[] {
  return CURATION_TASKS.filter(({ id }) => id.startsWith(feature.id)).flatMap(
    ({ id, issue, title, isReady }): DemoEvent[] => {
      const named = { issue: `${CODE_REPOSITORY}#${issue}` };
      const created: DemoEvent = [
        1.5,
        id,
        "task_created",
        { ...named, issue_url: issueUrlOf(issue), title: `[${id}] ${title}`, task_type: "qa_curation" },
      ];
      return isReady ? [created, [1, id, "task_ready", named]] : [created];
    },
  );
}

function registryText({ id, title }: DemoFeature): string {
  const types = [
    "implementation",
    "qa_authoring",
    "qa_execution",
    ...(CURATION_TASKS.some((task) => task.id.startsWith(id)) ? ["qa_curation"] : []),
  ];
  const tasks = types.map(
    (type, index) =>
      `  - { id: T0${index + 1}, type: ${type}, depends_on: [${index > 0 ? `T0${index}` : ""}], assigned_repo: ${CODE_REPOSITORY} }`,
  );
  return `---\ncorrelation_id: ${id}\ntask_graph:\n${tasks.join("\n")}\n---\n\n# ${id} — ${title}\n`;
}

export function orchestrationCommit(era: number, now: Date, issueUrlOf: (issue: number) => string): DemoCommit {
  const timeOf = (daysAgo: number): string =>
    new Date(now.getTime() - daysAgo * DAY_MS).toISOString().replace(/\.\d+Z$/, "Z");
  const files = FEATURES.filter(({ since }) => since <= era).flatMap((feature) => {
    const lines = [...runEvents(feature), ...regressionEvents(feature, timeOf), ...taskEvents(feature, issueUrlOf)]
      .filter(([daysAgo]) => daysAgo >= daysAgoOf(era))
      .sort(([a], [b]) => b - a)
      .map(([daysAgo, id, type, payload]) =>
        JSON.stringify({
          timestamp: timeOf(daysAgo),
          correlation_id: id,
          event_type: type,
          source: type.startsWith("task_") ? "pm" : "qa",
          source_version: "demo",
          payload,
        }),
      );
    if (feature.id === FEATURE_WITH_TORN_LINE && era === ERAS - 1)
      lines.push(`{"timestamp":"${timeOf(1)}","correlation_id":"${feature.id}","event_type":"qa_regr`);
    return [
      [registryPath(feature.id), registryText(feature)],
      [logPath(feature.id), lines.map((line) => `${line}\n`).join("")],
    ];
  });
  return { message: "Record the latest runs", files: Object.fromEntries(files) };
}
