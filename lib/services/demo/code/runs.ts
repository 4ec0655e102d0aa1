import type { TestResult } from "@/lib/formats/reports/report";
import { fileOn, hasCome, testsOn, titleOn } from "./commits";
import { ALWAYS_FAILS, CUT_SHORT, FLAKES, NIGHTLY_EVERY_DAYS, OUTAGE, SLIPS, SLOW_TESTS_DROPPED_DAY } from "./story";
import { SUITES } from "./suites";

export interface DemoRun {
  job: string;
  attempt: number;
  results: TestResult[];
  suiteErrors?: string[];
}

function jobOf(file: string, day: number): string | null {
  if (file.startsWith("nightly/")) return "nightly";
  return file.startsWith("slow/") && hasCome(SLOW_TESTS_DROPPED_DAY, day) ? null : "unit";
}

/** What the day's commit gives when nothing goes wrong by chance. */
function resultsOf(job: string, day: number): TestResult[] {
  const fails = { ...ALWAYS_FAILS, ...SLIPS.find((slip) => slip.day === day)?.fails };
  return SUITES.filter(({ file }) => jobOf(file, day) === job).flatMap((suite) =>
    testsOn(suite, day)
      .filter(({ needs }) => !hasCome(needs?.[0], day))
      .map((test, index): TestResult => {
        const name = { file: fileOn(suite, day), suite: [suite.name], title: titleOn(test, day), variant: "" };
        if (hasCome(test.skipped?.[0], day)) return { ...name, outcome: "skipped", durationMs: null, message: null };
        const message = fails[test.title] ?? null;
        const durationMs = test.ms * (1 + 0.15 * Math.sin(day * 2.3 + index));
        return { ...name, outcome: message ? "failed" : "passed", durationMs, message };
      }),
  );
}

function firstAttempt(results: TestResult[], day: number): Omit<DemoRun, "job" | "attempt"> | null {
  if (day === CUT_SHORT.day) return { results: results.slice(0, CUT_SHORT.after), suiteErrors: [CUT_SHORT.error] };
  const flake = FLAKES.find(({ days }) => days.includes(day));
  const message = day === OUTAGE.day ? OUTAGE.message : flake?.message;
  if (!message) return null;
  const isHit = ({ title }: TestResult, index: number): boolean => flake?.titles.includes(title) ?? index > 2;
  return {
    results: results.map((result, index) =>
      isHit(result, index) ? { ...result, outcome: "failed", message } : result,
    ),
  };
}

/** The runs of the day's commit, in order. One that went wrong by chance was run again. */
export function runsOn(day: number): DemoRun[] {
  const results = resultsOf("unit", day);
  const attempts = [firstAttempt(results, day) ?? [], { results }].flat();
  const nightly =
    day % NIGHTLY_EVERY_DAYS === 0 ? [{ job: "nightly", attempt: 1, results: resultsOf("nightly", day) }] : [];
  return [...attempts.map((run, index) => ({ ...run, job: "unit", attempt: index + 1 })), ...nightly];
}
