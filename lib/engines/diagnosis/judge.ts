import { fileNameOf } from "@/lib/formats/file-paths";
import type { TestName, TestReport, TestResult } from "@/lib/formats/reports/report";
import type { AttemptOutcome } from "./phases";
import type { Subject } from "./runners/runner";

export interface Judgement {
  outcome: AttemptOutcome;
  message: string | null;
}

const joined = (parts: string[]): string => parts.join(" ").replace(/\s+/g, " ").trim();
const pathOf = ({ suite, title }: Pick<TestName, "suite" | "title">): string => joined([...suite, title]);
const endsAlike = (a: string, b: string): boolean => !a || !b || ` ${b}`.endsWith(` ${a}`) || b.endsWith(`.${a}`);

/** CI's reporter may have named the test otherwise than the one used here: titles joined, or suites left out. */
function resultsOf(subject: Subject, results: TestResult[]): TestResult[] {
  const { file, variant, place } = subject;
  const near = results.filter(
    (result) =>
      (!result.file || fileNameOf(result.file) === fileNameOf(file)) &&
      (!result.variant || !variant || result.variant === variant),
  );
  const names = place ? [subject, place] : [subject];
  const exact = near.filter((result) => names.some((name) => pathOf(name) === pathOf(result)));
  if (exact.length > 0) return exact;
  const loose = near.filter((result) =>
    names.some(({ suite, title }) => title === result.title && endsAlike(joined(suite), joined(result.suite))),
  );
  // Namesakes in several suites cannot be told apart.
  return new Set(loose.map(pathOf)).size === 1 ? loose : [];
}

/** By the reports alone, since the exit code speaks for other tests too, and is 0 when none ran. */
export function judge(subject: Subject, reports: TestReport[]): Judgement {
  const all = reports.flatMap(({ results }) => results);
  const own = resultsOf(subject, all);
  const failure = own.find(({ outcome }) => outcome === "failed" || outcome === "flaky");
  if (failure) return { outcome: "failed", message: failure.message };
  if (own.some(({ outcome }) => outcome === "passed")) return { outcome: "passed", message: null };
  if (own.length > 0) return { outcome: "not_run", message: "The runner skipped the test." };
  const [error] = reports.flatMap(({ suiteErrors }) => suiteErrors);
  if (error) return { outcome: "no_report", message: error };
  return { outcome: "not_run", message: "The report does not have the test." };
}
