import type { ReactNode } from "react";
import type { SuiteFigures, TrendPeriod } from "@/lib/engines/health/trends";
import { formatDuration, formatShare } from "@/lib/formats/figures";
import { DAY_MS, dayOf } from "@/lib/formats/time";
import type { Trends } from "@/lib/services/results/health-summary";
import { inScope } from "@/lib/services/results/scope";
import type { TableQuery } from "@/lib/services/table";
import { LineChart } from "../charts/line-chart";
import { Link } from "../ui/link";

interface Card {
  label: string;
  figure: keyof SuiteFigures;
  format(value: number): string;
  /** What the figure is, in a few words. */
  note: string;
  /** The filters of the runs behind it. */
  runs?: Record<string, string>;
}

const CARDS: Card[] = [
  { label: "Suite size", figure: "tests", format: (count) => count.toLocaleString("en"), note: "tests ran in a week" },
  {
    label: "Pass rate",
    figure: "passRate",
    format: formatShare,
    note: "at the first attempt",
    runs: { state: "not_green" },
  },
  {
    label: "Duration",
    figure: "durationMs",
    format: formatDuration,
    note: "to run each once",
    runs: { sort: "-duration" },
  },
  {
    label: "Flake rate",
    figure: "flakeRate",
    format: formatShare,
    note: "of tests are suspects",
    runs: { state: "flaked" },
  },
];

const nameOf = ({ from, to }: TrendPeriod): string => (to - from > DAY_MS ? `From ${dayOf(from)}` : dayOf(from));

export function TrendCards({
  base,
  trends,
  filters,
}: {
  base: string;
  trends: Trends;
  filters: TableQuery["filters"];
}): ReactNode {
  const runsPath = (more: Record<string, string> = {}): string => inScope(`${base}/runs`, filters, more);
  return (
    <div className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      {CARDS.map(({ label, figure, format, note, runs }) => (
        <div key={figure} className="flex flex-col justify-between gap-1 rounded-lg border [&_svg]:rounded-b-lg">
          <Link href={runsPath(runs)} className="group px-3 pt-3 pb-2">
            <span className="block text-muted group-hover:text-ink">{label}</span>
            <span className="mr-2 whitespace-nowrap font-semibold text-2xl tabular-nums tracking-tight">
              {format(trends.overall[figure])}
            </span>
            <span className="block text-muted text-xs sm:inline-block">{note}</span>
          </Link>
          <LineChart
            label={label}
            format={format}
            fitsRange={figure === "passRate"}
            points={trends.periods.map((period) => ({
              at: period.from,
              value: period[figure],
              label: nameOf(period),
              href: runsPath({ ...runs, from: dayOf(period.from), to: dayOf(period.to) }),
            }))}
          />
        </div>
      ))}
    </div>
  );
}
