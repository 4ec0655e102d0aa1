import { fileNameOf } from "@/lib/formats/file-paths";
import { fullName, type TestReport, type TestResult } from "@/lib/formats/reports/report";
import { escapePattern, shorten } from "@/lib/formats/text";
import { unique } from "../../collections";
import { summarizeLog } from "./log-summary";

export interface Failure {
  name: string;
  /** Those of the plan's files that it points to. */
  files: string[];
  message: string;
  /** The test ran as far as a check, and the code's answer was another. */
  isAssertion: boolean;
}

/** In the order in which one speaks for several. */
const VERDICTS = ["cannot_run", "interrupted", "failed", "no_tests", "passed"] as const;

export interface Outcome {
  verdict: (typeof VERDICTS)[number];
  /** Null where nothing says. */
  executed: number | null;
  failures: Failure[];
}

export interface Execution {
  ending: string;
  exitCode: number | null;
  log: string;
  reports: TestReport[];
}

export const ASSERTION =
  /Assertion(?:Failed)?Error|ComparisonFailure|ERR_ASSERTION|^(?:E\s+)?assert |DID NOT RAISE|\bexpect\(\w+\)\.|^[ \t]*\S+_test\.go:\d+: /m;
const NOT_INSTALLED =
  /No module named pytest$|: (?:command )?not found$|npx canceled due to missing packages|Missing script: "?test/m;
const MOST_FAILURES = 200;
const LONGEST_MESSAGE = 600;

const mentioned = (files: string[], text: string): string[] =>
  files.filter((file) => new RegExp(`(?<![\\w.-])${escapePattern(fileNameOf(file))}(?!\\w)`).test(text));

function failureOf(name: string, file: string, message: string, files: string[]): Failure {
  const reported = files.filter((path) => file && (`/${path}`.endsWith(`/${file}`) || file.endsWith(`/${path}`)));
  return {
    name,
    files: reported.length > 0 ? reported : mentioned(files, `${name}\n${message}`),
    message: shorten(message.trim(), LONGEST_MESSAGE),
    isAssertion: ASSERTION.test(message) && !/^panic: /m.test(message),
  };
}

/** node:test reports a file that did not load, or that declares no test, as a test. */
export const isFile = ({ suite, title }: TestResult): boolean =>
  suite.length === 0 && /^\S+\.[cm]?[jt]sx?$/.test(title);

/** `files` are the plan's, to which failures are traced. */
export function readReports(reports: Pick<TestReport, "results" | "suiteErrors">[], files: string[]): Outcome {
  const results = reports.flatMap((report) => report.results);
  const failed = results.filter(({ outcome }) => outcome === "failed").slice(0, MOST_FAILURES);
  const failures = [
    ...failed.map((result) => failureOf(fullName(result), result.file, result.message ?? "", files)),
    ...reports.flatMap(({ suiteErrors }) => suiteErrors.map((error) => failureOf("", "", error, files))),
  ];
  const executed = results.filter((result) => result.outcome !== "skipped" && !isFile(result)).length;
  return { verdict: failures.length > 0 ? "failed" : executed > 0 ? "passed" : "no_tests", executed, failures };
}

/** What a log says of a failure lies between its name and the next one's. */
function readLog(log: string, files: string[]): Pick<Outcome, "executed" | "failures"> {
  const { executed, failed } = summarizeLog(log);
  const starts = failed.slice(0, MOST_FAILURES).map((name) => ({ name, at: log.lastIndexOf(name) }));
  const failures = starts.map(({ name, at }) => {
    const end = Math.min(at + 4000, ...starts.flatMap((other) => (other.at > at ? other.at : [])));
    return failureOf(name, "", log.slice(at + name.length, end), files);
  });
  return { executed, failures };
}

/** A pass needs a clean exit, no failure, and at least one test that is known to have run. */
export function outcomeOf({ ending, exitCode, log, reports }: Execution, files: string[]): Outcome {
  const { executed, failures } = reports.length > 0 ? readReports(reports, files) : readLog(log, files);
  if (ending === "not_started" || (exitCode !== 0 && !executed && NOT_INSTALLED.test(log)))
    return { verdict: "cannot_run", executed, failures: [] };
  if (ending !== "exited") return { verdict: "interrupted", executed, failures };
  // A test may print a line that reads like a failure, so a log never overrules a clean exit.
  if (exitCode === 0 && (reports.length === 0 || failures.length === 0))
    return { verdict: executed ? "passed" : "no_tests", executed, failures: [] };
  if (failures.length > 0) return { verdict: "failed", executed, failures };
  if (executed === 0 && /no tests (?:ran|found)|No test files found/i.test(log) && !/\berror\b/i.test(log))
    return { verdict: "no_tests", executed, failures };
  const tail = log
    .replace(/^> .*$/gm, "")
    .trim()
    .slice(-LONGEST_MESSAGE);
  return { verdict: "failed", executed, failures: [{ ...failureOf("", "", tail, files), isAssertion: false }] };
}

export function joinOutcomes(outcomes: Outcome[]): Outcome {
  const counts = outcomes.flatMap(({ executed }) => executed ?? []);
  const verdicts = unique(outcomes.map(({ verdict }) => verdict));
  return {
    verdict: VERDICTS.find((verdict) => verdicts.includes(verdict)) ?? "no_tests",
    executed: counts.length > 0 ? counts.reduce((total, count) => total + count) : null,
    failures: outcomes.flatMap(({ failures }) => failures),
  };
}
