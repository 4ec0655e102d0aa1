import type { ReactNode } from "react";

export interface Point {
  at: Date;
  value: number;
}

/** A step line, since a count holds until the scan that changes it. The scale starts at zero. */
export function Sparkline({ points, label }: { points: Point[]; label: string }): ReactNode {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const span = last.at.getTime() - first.at.getTime() || 1;
  const top = Math.max(1, ...points.map(({ value }) => value));
  const x = ({ at }: Point): string => ((92 * (at.getTime() - first.at.getTime())) / span).toFixed(1);
  const y = ({ value }: Point): string => (29 - (26 * value) / top).toFixed(1);
  const line = `M0 ${y(first)}${points.map((point) => `H${x(point)}V${y(point)}`).join("")}H100`;
  return (
    <svg
      role="img"
      aria-label={`${label}: from ${first.value} to ${last.value}`}
      viewBox="0 0 100 30"
      preserveAspectRatio="none"
      className="h-10 w-full"
    >
      <path d={`${line}V30H0Z`} className="fill-accent-soft" />
      <path d={line} fill="none" strokeWidth="1.5" vectorEffect="non-scaling-stroke" className="stroke-accent" />
    </svg>
  );
}
