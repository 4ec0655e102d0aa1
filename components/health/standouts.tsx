import type { ReactNode } from "react";
import { formatDuration } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import type { Standouts as StandoutTests } from "@/lib/services/results/health-summary";
import { inScope } from "@/lib/services/results/scope";
import type { ResultTestRow } from "@/lib/services/results/test-rows";
import type { TableQuery } from "@/lib/services/table";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { NameLink } from "../ui/text";
import { resultTestPath, whereIs } from "./test-name";

interface List {
  title: string;
  rows: ResultTestRow[];
  figure(row: ResultTestRow): string;
  more: [label: string, params: Record<string, string>];
  empty: string;
}

export function Standouts({
  base,
  standouts,
  filters,
}: {
  base: string;
  standouts: StandoutTests;
  filters: TableQuery["filters"];
}): ReactNode {
  const lists: List[] = [
    {
      title: "Most failing",
      rows: standouts.mostFailing,
      figure: ({ failures, runs }) => `${failures} of ${runs}`,
      more: ["All", { sort: "-failures" }],
      empty: "No test has failed.",
    },
    {
      title: "Slowest",
      rows: standouts.slowest,
      figure: ({ meanMs }) => formatDuration(meanMs ?? 0),
      more: ["All", { sort: "-duration" }],
      empty: "The reports give no times.",
    },
    {
      title: "Never failed",
      rows: standouts.neverFailed,
      figure: ({ runs }) => plural(runs, "run"),
      more: [`All ${standouts.neverFailedCount.toLocaleString("en")}`, { health: "never_failed", sort: "-runs" }],
      empty: "Every test has failed at some time.",
    },
  ];
  return (
    <div className="grid gap-x-10 gap-y-6 lg:grid-cols-3">
      {lists.map(({ title, rows, figure, more: [label, params], empty }) => (
        <Section
          key={title}
          title={title}
          action={
            <Link className="link" href={inScope(`${base}/tests/results`, filters, params)}>
              {label}
            </Link>
          }
        >
          {rows.length === 0 && <p className="text-muted">{empty}</p>}
          <ol className="space-y-2">
            {rows.map((row) => (
              <li key={row.id} className="flex justify-between gap-3">
                <NameLink
                  className="min-w-0 truncate font-normal"
                  title={whereIs(row)}
                  href={inScope(resultTestPath(base, row.id), filters)}
                >
                  {row.title} {row.variant && <span className="text-muted">[{row.variant}]</span>}
                </NameLink>
                <span className="shrink-0 text-muted tabular-nums">{figure(row)}</span>
              </li>
            ))}
          </ol>
        </Section>
      ))}
    </div>
  );
}
