import failedSchema from "@/schemas/events/qa_execution_failed.schema.json";
import filedSchema from "@/schemas/events/qa_regression_filed.schema.json";
import resolvedSchema from "@/schemas/events/qa_regression_resolved.schema.json";
import { visitJsonLines } from "./json-lines";
import type { LineProblem } from "./problem";
import { validatorFor } from "./schema";
import { withSortedKeys } from "./sorted-keys";
import { isRecord, spelled } from "./yaml";

export interface Regression {
  testId: string;
  filedAt: string;
  task: string;
  line: number;
  /** Null while it is open. */
  resolvedAt: string | null;
}

export interface FailedExecution {
  timestamp: string;
  time: number;
  line: number;
  /** The commit or stack manifest that was tested, where the event names one. */
  build: string | null;
  failures: { testId: string; signal: string }[];
}

/** A merged pass, as its `regression_suite_curated` event tells it. */
export interface Curation {
  time: number;
  url: string;
  scope: string;
  testIds: string[];
  features: string[];
}

export type TaskStage = "created" | "ready" | "started" | "completed";

export interface LoggedTask {
  stage: TaskStage;
  type: string | null;
  title: string | null;
  issue: string | null;
  issueUrl: string | null;
}

/** What curation needs from one feature's log. The events themselves are not kept: there can be millions. */
export interface EventLog {
  regressions: Regression[];
  regressionEvents: number;
  /** Newest first. */
  failedExecutions: FailedExecution[];
  curations: Curation[];
  tasks: Map<string, LoggedTask>;
  /** Lines that could be hiding an open regression. */
  unreadable: LineProblem[];
  /** Lines that were left out, but cannot be hiding one. */
  skipped: LineProblem[];
}

type Fields = Record<string, unknown>;

const checkFiled = validatorFor(filedSchema);
const checkResolved = validatorFor(resolvedSchema);
const checkFailed = validatorFor(failedSchema);
const TIMESTAMP = /^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(?:\.(\d+))?(?:[Zz]|[+-]\d\d:?\d\d)$/;
const PLAIN_TEXT = String.raw`"[ !#-[\]-~]*"`;
const SCALAR = String.raw`(?:${PLAIN_TEXT}|(?:0|[1-9]\d*)(?:\.\d+)?|null|true|false)`;
const severalOf = (item: string): string => `(?:${item}(?:, ?${item}){0,20})?`;
const orObjectOf = (value: string): string => String.raw`(?:${SCALAR}|\{${severalOf(`${PLAIN_TEXT}: ?${value}`)}\})`;
const OTHER_MEMBER = `(?!"event_type")${PLAIN_TEXT}: ?${orObjectOf(orObjectOf(SCALAR))}`;
/** Passing runs are most of a log, and say nothing that curation needs. Matching one is much cheaper than parsing it. */
const PASSING_RUN = new RegExp(
  String.raw`\{(?:${OTHER_MEMBER}, ?){0,9}"event_type": ?"qa_execution_completed"(?:, ?${OTHER_MEMBER}){0,9}\}\r?\n`,
  "y",
);
const STAGES: TaskStage[] = ["created", "ready", "started", "completed"];
export const textOrNull = (value: unknown): string | null => (typeof value === "string" && value !== "" ? value : null);

export function timeOf(timestamp: unknown): number {
  return typeof timestamp === "string" && TIMESTAMP.test(timestamp) ? Date.parse(timestamp) : Number.NaN;
}

/** Equal for two spellings of one instant. `Date` stops at milliseconds, so the finer digits are added. */
function regressionKey(testId: unknown, timestamp: string): string {
  const finerDigits = (TIMESTAMP.exec(timestamp)?.[1] ?? "").slice(3).replace(/(?<!0)0+$/, "");
  return `${testId} ${timeOf(timestamp)} ${finerDigits}`;
}

export function readEventLog(text: string): EventLog {
  const log: EventLog = {
    regressions: [],
    regressionEvents: 0,
    failedExecutions: [],
    curations: [],
    tasks: new Map(),
    unreadable: [],
    skipped: [],
  };
  const resolutions = new Map<string, string>();

  visitJsonLines(text, {
    skip: PASSING_RUN,
    broken: (cause, line) => log.unreadable.push({ line, message: `The line is not valid JSON: ${cause}.` }),
    value(event, line) {
      if (!isRecord(event) || typeof event.event_type !== "string") {
        log.unreadable.push({ line, message: 'The line is not an event: it has no "event_type".' });
        return;
      }
      const type = event.event_type.trim().toLowerCase();
      const payload = isRecord(event.payload) ? event.payload : {};
      if (type === "qa_regression_filed" || type === "qa_regression_resolved") {
        readRegressionEvent(log, resolutions, { type, timestamp: event.timestamp, payload, line });
      } else if (type === "qa_execution_failed") readFailedExecution(log, event.timestamp, payload, line);
      else if (type === "regression_suite_curated") readCuration(log, timeOf(event.timestamp), payload);
      else if (type.startsWith("task_")) readTaskEvent(log, type.slice("task_".length), event.correlation_id, payload);
    },
  });

  for (const regression of log.regressions) {
    regression.resolvedAt = resolutions.get(regressionKey(regression.testId, regression.filedAt)) ?? null;
  }
  log.failedExecutions.sort((a, b) => b.time - a.time);
  return log;
}

const NO_TIMESTAMP = 'its "timestamp" is not a date and time with a zone';

function readRegressionEvent(
  log: EventLog,
  resolutions: Map<string, string>,
  { type, timestamp, payload, line }: { type: string; timestamp: unknown; payload: Fields; line: number },
): void {
  const isFiling = type === "qa_regression_filed";
  // The schema asks for a colon in the zone, which `date +%z` leaves out.
  if (typeof payload.filed_event_ts === "string") {
    payload.filed_event_ts = payload.filed_event_ts.replace(/([+-]\d\d)(\d\d)$/, "$1:$2");
  }
  const fault = Number.isNaN(timeOf(timestamp))
    ? NO_TIMESTAMP
    : (isFiling ? checkFiled : checkResolved)(payload)[0]?.message.replace("the top level", "its payload");
  if (fault) {
    log.unreadable.push({ line, message: `The ${type} event cannot be read: ${fault}.` });
    return;
  }
  log.regressionEvents++;
  if (isFiling) {
    const task = String(payload.implementation_task_correlation_id);
    log.regressions.push({ testId: String(payload.test_id), filedAt: String(timestamp), task, line, resolvedAt: null });
  } else {
    resolutions.set(regressionKey(payload.test_id, String(payload.filed_event_ts)), String(timestamp));
  }
}

function readFailedExecution(log: EventLog, timestamp: unknown, payload: Fields, line: number): void {
  const time = timeOf(timestamp);
  const fault = Number.isNaN(time)
    ? NO_TIMESTAMP
    : checkFailed(payload)[0]?.message.replace("the top level", "its payload");
  if (fault) {
    log.skipped.push({ line, message: `The qa_execution_failed event is left out of co-failure: ${fault}.` });
    return;
  }
  const failures = (payload.failed_tests as { test_id: string; first_signal?: string }[]).map((failure) => ({
    testId: failure.test_id,
    signal: failure.first_signal ?? "",
  }));
  log.failedExecutions.push({ timestamp: String(timestamp), time, line, build: buildOf(payload), failures });
}

/** The manifest outranks its hash, which only some of the events about one stack may carry. */
export function buildOf(payload: Fields): string | null {
  const commit = textOrNull(payload.commit_sha)?.toLowerCase();
  if (commit || !payload.stack_manifest) return commit ?? textOrNull(payload.manifest_hash);
  return JSON.stringify(payload.stack_manifest, (_key, value: unknown) => withSortedKeys(value));
}

function readCuration(log: EventLog, time: number, payload: Fields): void {
  const listOf = (value: unknown): string[] => (Array.isArray(value) ? value.map(spelled) : []);
  const url = textOrNull(payload.curation_pr_url);
  const [testIds, features] = [listOf(payload.affected_test_ids), listOf(payload.affected_feature_correlation_ids)];
  if (url && !Number.isNaN(time)) log.curations.push({ time, url, scope: spelled(payload.scope), testIds, features });
}

function readTaskEvent(log: EventLog, stageName: string, taskId: unknown, payload: Fields): void {
  const stage = STAGES.find((known) => known === stageName);
  if (!stage || typeof taskId !== "string") return;
  const task = log.tasks.get(taskId) ?? { stage, type: null, title: null, issue: null, issueUrl: null };
  if (STAGES.indexOf(stage) > STAGES.indexOf(task.stage)) task.stage = stage;
  if (stage === "created") {
    task.type = textOrNull(payload.task_type);
    task.title = textOrNull(payload.title);
    task.issue = textOrNull(payload.issue);
    task.issueUrl = textOrNull(payload.issue_url);
  }
  log.tasks.set(taskId, task);
}
