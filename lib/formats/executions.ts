import failedSchema from "@/schemas/events/qa_execution_failed.schema.json";
import { buildOf, textOrNull, timeOf } from "./event-log";
import { visitJsonLines } from "./json-lines";
import { featureOfPlanPath } from "./paths";
import { validatorFor } from "./schema";
import { isRecord, spelled } from "./yaml";

/** One run of one plan, as its event tells it. */
export interface Execution {
  feature: string;
  time: number;
  task: string | null;
  commit: string | null;
  /** The commit, or else the stack manifest, that was tested. */
  build: string | null;
  testCount: number | null;
  failures: { testId: string; message: string }[];
}

interface FailedTest {
  test_id: string;
  first_signal?: string;
  stderr_excerpt?: unknown;
}

const checkFailed = validatorFor(failedSchema);
const LEADING_TIME = /^\{"timestamp": ?"([^"]+)"/;

/** Much cheaper than parsing the line. One that may hold a second event is always parsed. */
function isPlainlyBefore(line: string, since: number): boolean {
  return Date.parse(LEADING_TIME.exec(line)?.[1] ?? "") < since && !line.includes('"timestamp"', 2);
}

function executionOf(event: unknown, logFeature: string): Execution | null {
  if (!isRecord(event) || !isRecord(event.payload)) return null;
  const { payload } = event;
  const type = spelled(event.event_type).trim().toLowerCase();
  const isFailure = type === "qa_execution_failed" && checkFailed(payload).length === 0;
  const failed = isFailure ? (payload.failed_tests as FailedTest[]) : [];
  // A failure that names no test says nothing of any.
  if (failed.length === 0 && type !== "qa_execution_completed") return null;
  return {
    feature: featureOfPlanPath(spelled(payload.plan_path).replace(/^\.?\//, "")) ?? logFeature,
    time: timeOf(event.timestamp),
    task: textOrNull(payload.task_correlation_id),
    commit: textOrNull(payload.commit_sha)?.toLowerCase() ?? null,
    build: buildOf(payload),
    testCount: typeof payload.test_count === "number" ? payload.test_count : null,
    failures: failed.map(({ test_id, first_signal, stderr_excerpt }) => ({
      testId: test_id,
      message: [first_signal, textOrNull(stderr_excerpt)].filter(Boolean).join("\n\n"),
    })),
  };
}

/** The executions in a feature's log from a time on. Lines that cannot be read are the scan's to report. */
export function executionsIn(text: string, feature: string, since: number): Execution[] {
  const executions: Execution[] = [];
  const lines = text.split("\n").filter((line) => !isPlainlyBefore(line, since));
  visitJsonLines(lines.join("\n"), {
    broken: () => {},
    value(event) {
      const execution = executionOf(event, feature);
      if (execution && execution.time >= since) executions.push(execution);
    },
  });
  return executions;
}
