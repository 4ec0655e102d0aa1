import type { QuarantinedTest } from "@/lib/formats/quarantine-list";
import { nameKey, type TestReport, type TestResult } from "@/lib/formats/reports/report";
import { uniqueBy } from "../collections";

export interface GateVerdict {
  passes: boolean;
  /** Different tests that ran. */
  ran: number;
  /** These fail the build. */
  failures: TestResult[];
  quarantined: { result: TestResult; quarantine: QuarantinedTest }[];
  /** They passed in the end. */
  retried: TestResult[];
  suiteErrors: string[];
}

/**
 * A failure stands even if another report has the same name passing: they may be two machines, or two tests. Only the
 * runner can say that one was a retry of the other.
 */
export function judge(reports: Pick<TestReport, "results" | "suiteErrors">[], list: QuarantinedTest[]): GateVerdict {
  const byName = new Map(list.flatMap((test) => test.names.map((name) => [nameKey(name), test])));
  const results = reports.flatMap((report) => report.results).filter(({ outcome }) => outcome !== "skipped");
  const having = (outcome: string): TestResult[] =>
    uniqueBy(
      results.filter((result) => result.outcome === outcome),
      nameKey,
    );
  const failed = having("failed");
  const failures = failed.filter((result) => !byName.has(nameKey(result)));
  const suiteErrors = reports.flatMap((report) => report.suiteErrors);
  const ran = new Set(results.map(nameKey)).size;
  return {
    passes: ran > 0 && failures.length === 0 && suiteErrors.length === 0,
    ran,
    failures,
    quarantined: failed.flatMap((result) => {
      const quarantine = byName.get(nameKey(result));
      return quarantine ? { result, quarantine } : [];
    }),
    retried: having("flaky"),
    suiteErrors,
  };
}
