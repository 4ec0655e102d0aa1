import type { ReactNode } from "react";
import { describeReport } from "@/lib/formats/reports/describe";
import type { ReportSummary } from "@/lib/formats/reports/report";
import { Aside } from "../ui/text";

/** What was read from one file, and what was left out. */
export function Receipt({ fileName, summary }: { fileName: string; summary: ReportSummary }): ReactNode {
  return (
    <>
      <span className="font-medium">{fileName}</span>{" "}
      <span className="font-mono text-muted text-xs">{summary.format}</span>
      <span className="block tabular-nums">{describeReport(summary)}</span>
      {summary.notes.map((note) => (
        <Aside key={note}>{note}</Aside>
      ))}
    </>
  );
}
