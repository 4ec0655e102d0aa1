import { formatShare } from "../figures";
import { plural } from "../text";
import type { ReportSummary } from "./report";

/** A report's figures, on one line. */
export function describeReport(report: ReportSummary): string {
  if (report.kind === "mutation") {
    return (
      plural(report.mutants, "mutant") +
      (report.score === null ? ", with no score" : `, with a score of ${formatShare(report.score / 100)}`)
    );
  }
  if (report.kind === "coverage") {
    const shares = Object.entries({ lines: report.lines, branches: report.branches }).flatMap(([unit, part]) =>
      part?.total ? `${formatShare(part.covered / part.total)} of ${part.total.toLocaleString("en")} ${unit}` : [],
    );
    return shares.length > 0 ? `Covers ${shares.join(" and ")}` : "Coverage of no lines";
  }
  const { total, passed, failed, skipped, flaky } = report.counts;
  const errors = Math.max(report.counts.suite_errors, report.suiteErrors.length);
  const parts = [
    `${passed.toLocaleString("en")} passed${flaky > 0 ? ` (${flaky.toLocaleString("en")} on a retry)` : ""}`,
    `${failed.toLocaleString("en")} failed`,
    `${skipped.toLocaleString("en")} skipped`,
    ...(errors > 0 ? [`${plural(errors, "error")} outside any test`] : []),
  ];
  return `${plural(total, "entry", "entries")}: ${parts.join(", ")}`;
}
