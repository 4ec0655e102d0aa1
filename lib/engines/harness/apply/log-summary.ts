import { unique } from "../../collections";

export interface LogSummary {
  /** Null if the log does not say. */
  executed: number | null;
  failed: string[];
}

const sum = (text: string, pattern: RegExp): number =>
  [...text.matchAll(pattern)].reduce((total, [, count]) => total + Number(count), 0);
const linesOf = (log: string, pattern: RegExp): string => (log.match(pattern) ?? []).join("\n");
const summed = (log: string, line: RegExp, count: RegExp): number | null => {
  const lines = linesOf(log, line);
  return lines ? sum(lines, count) : null;
};
const less = (all: number | null, skipped: number): number | null => (all === null ? null : all - skipped);

/** node:test counts a file that declares no test as one test. */
const FILE_AS_TEST = /^(?:(?:not )?ok \d+ -|[✔✖]) \S+\.[cm]?[jt]sx?(?: \([\d.]+ms\))?$/gm;

/** Each reads one runner's closing lines, and leaves out the tests that it skipped. */
const COUNTERS: ((log: string) => number | null)[] = [
  (log) => less(summed(log, /^[#ℹ] (?:pass|fail) +\d+$/gm, /(\d+)/g), unique(log.match(FILE_AS_TEST) ?? []).length),
  (log) => summed(log, /^[ \t]*Tests:?\s+(?:\d+ \w+|no tests).*$/gm, /(?<!\d)(\d+) (?:passed|failed)/g),
  (log) => summed(log, /^[ \t]+\d+ (?:passing|failing|passed|failed|flaky)(?: \(.*\))?$/gm, /(?<!\d)(\d+) [pf]/g),
  (log) =>
    summed(log, /^=* ?(?:\d+ \w+|no tests ran).* in [\d.]+s.*$/gm, /(?<!\d)(\d+) (?:passed|failed|xfailed|xpassed)/g),
  (log) => less(summed(log, /^Ran \d+ tests? in/gm, /(\d+)/g), sum(log, /^(?:OK|FAILED) \(.*skipped=(\d+)/gm)),
  (log) => summed(log, /^[ \t]*\d+ tests? (?:passed|failed)\b/gm, /(\d+)/g),
  (log) => log.match(/^--- (?:PASS|FAIL): /gm)?.length ?? null,
  (log) => summed(log, /^test result: .*$/gm, /(?<!\d)(\d+) (?:passed|failed)/g),
  (log) => {
    const totals = /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+$/gm;
    return less(summed(log, totals, /run: (\d+)/g), sum(linesOf(log, totals), /Skipped: (\d+)/g));
  },
  (log) => {
    const totals = /^(?:\d+ \w+, )*\d+ (?:examples?|tests?|specs?), \d+ failures?.*$/gm;
    const skipped = sum(linesOf(log, totals), /(?<!\d)(\d+) (?:pending|excluded|skipped)/g);
    return less(summed(log, totals, /(?<!\d)(\d+) (?:example|test|doctest|spec)/g), skipped);
  },
];

const FAILED = [
  /^[ \t]*not ok \d+ - (.+?)$(?<! # (?:TODO|SKIP).*)/gm,
  /^[ \t]*✖ (.+?) \([\d.]+ms\)$/gm,
  /^[ \t]*FAIL\s+\S+ > (.+)$/gm,
  /^[ \t]*● (?!Console)(.+)$/gm,
  /^[ \t]{3,}\d+\) (.+)$/gm,
  /^ {2}\d+\) .* › ([^─\n]*[^─\s])/gm,
  /^FAILED \S+?::(\S+)/gm,
  /^(?:FAIL|ERROR): (\w+) \(/gm,
  /^[ \t]*--- FAIL: (\S+)/gm,
  /^test (\S+) \.\.\. FAILED$/gm,
];

/** For a command that cannot be asked for a report. */
export function summarizeLog(raw: string): LogSummary {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours start with one
  const log = raw.replace(/\u001b\[[\d;]*m|\r/g, "");
  const counts = COUNTERS.flatMap((count) => count(log) ?? []);
  return {
    executed: counts.length > 0 ? Math.max(0, ...counts) : null,
    failed: unique(FAILED.flatMap((pattern) => [...log.matchAll(pattern)].map(([, name]) => name as string))),
  };
}
