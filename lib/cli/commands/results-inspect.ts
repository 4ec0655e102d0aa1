import { describeReport } from "@/lib/formats/reports/describe";
import { readReport } from "@/lib/formats/reports/read";
import { fullName, type Report, type TestReport } from "@/lib/formats/reports/report";
import { plural, printable, shorten } from "@/lib/formats/text";
import { readInput } from "../input";
import { printResult } from "../output";

const MOST_LISTED = 20;

function toDocument(report: Report): object {
  if (report.kind !== "tests") return report;
  const { kind, format, counts, results, suiteErrors, startedAt, notes } = report;
  const green = suiteErrors.length === 0 && results.every(({ outcome }) => outcome !== "failed");
  return { kind, format, ...counts, tests: results.length, green, errors: suiteErrors, started_at: startedAt, notes };
}

function troubleLines({ results, suiteErrors }: TestReport): string[] {
  const firstLine = (message: string): string => shorten(message.split("\n", 1)[0] ?? "", 200);
  const tests = ["failed", "flaky"].flatMap((outcome) => results.filter((result) => result.outcome === outcome));
  const lines = [
    ...suiteErrors.slice(0, MOST_LISTED).map((error) => `error: ${firstLine(error)}`),
    ...tests.slice(0, MOST_LISTED).map((test) => {
      const name = [test.file, fullName(test)].filter(Boolean).join(" › ");
      return `${test.outcome}: ${name}${test.message ? `: ${firstLine(test.message)}` : ""}`;
    }),
    ...(tests.length > MOST_LISTED ? [`and ${plural(tests.length - MOST_LISTED, "more test")}`] : []),
  ];
  return lines.map((line) => `  ${printable(line)}`);
}

export async function inspect(file: string, options: { json?: boolean }): Promise<void> {
  const report = await readInput(file, readReport);
  printResult(options, toDocument(report), () => [
    `${report.format}: ${describeReport(report)}`,
    ...(report.kind === "tests" ? troubleLines(report) : []),
    ...report.notes.map(printable),
  ]);
}
