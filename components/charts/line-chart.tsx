import { clsx } from "clsx";
import type { ReactNode } from "react";

export interface ChartPoint {
  /** Its place along the axis, in any unit. */
  at: number;
  value: number;
  /** Shown on hover. */
  label: string;
  href: string;
}

interface LineChartProps {
  label: string;
  points: ChartPoint[];
  format(value: number): string;
  /** For a figure that moves in a narrow band. Otherwise the scale starts at zero. */
  fitsRange?: boolean;
}

/** A pointer can follow each point to what is behind it. The keyboard has a link beside the chart instead. */
export function LineChart({ label, points, format, fitsRange }: LineChartProps): ReactNode {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < 2) return null;
  const values = points.map(({ value }) => value);
  const [lowest, top] = [Math.min(...values), Math.max(...values)];
  const floor = fitsRange && lowest < top ? lowest : 0;
  const xs = points.map(({ at }, index) =>
    last.at > first.at ? (100 * (at - first.at)) / (last.at - first.at) : (100 * index) / (points.length - 1),
  );
  const y = (value: number): number => 88 - (76 * (value - floor)) / (top - floor || 1);
  const line = points
    .map(({ value }, index) => `${index ? "L" : "M"}${xs[index]?.toFixed(2)} ${y(value).toFixed(1)}`)
    .join("");

  return (
    <div className="relative">
      <svg
        role="img"
        aria-label={`${label}: from ${format(first.value)} to ${format(last.value)}, between ${format(lowest)} and ${format(top)}`}
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        className="h-14 w-full"
      >
        <path d={`${line}V100H0Z`} className="fill-accent-soft" />
        <path
          d={line}
          fill="none"
          strokeWidth="1.5"
          strokeLinejoin="round"
          vectorEffect="non-scaling-stroke"
          className="stroke-accent"
        />
      </svg>
      <div aria-hidden>
        {points.map((point, index) => {
          const x = xs[index] ?? 0;
          const [left, right] = [((xs[index - 1] ?? x) + x) / 2, ((xs[index + 1] ?? x) + x) / 2];
          return (
            <a
              key={point.href}
              href={point.href}
              tabIndex={-1}
              className="group absolute inset-y-0 hover:bg-accent/15"
              style={{ left: `${left}%`, width: `${right - left}%` }}
            >
              <span
                className={clsx(
                  "pointer-events-none absolute bottom-full z-10 mb-1 hidden whitespace-nowrap rounded bg-ink px-1.5 py-0.5 text-page text-xs group-hover:block",
                  x < 50 ? "left-0" : "right-0",
                )}
              >
                {point.label}: {format(point.value)}
              </span>
            </a>
          );
        })}
      </div>
    </div>
  );
}
