import type { ReactNode } from "react";
import type { Estimate } from "@/lib/engines/health/cofailure/tally";

/** Never rounds up to all what is not. */
const percent = (share: number): number => (share < 1 ? Math.min(99, Math.round(100 * share)) : 100);

export const describeInterval = ({ low, high }: Estimate): string => `likely ${percent(low)}–${percent(high)}%`;

/** The share seen as a dot, on a bar for the range that the true share is likely to be in. */
export function Interval({ estimate }: { estimate: Estimate }): ReactNode {
  const { share, low, high } = estimate;
  return (
    <span className="inline-block w-36 tabular-nums">
      <span className="flex items-baseline justify-between gap-3">
        {percent(share)}% <span className="text-muted text-xs">{describeInterval(estimate)}</span>
      </span>
      <span aria-hidden className="relative mx-1 mt-1 block h-1 rounded-full bg-line">
        <span
          className="absolute h-full rounded-full bg-accent/50"
          style={{ left: `${percent(low)}%`, right: `${100 - percent(high)}%` }}
        />
        <span
          className="-top-0.5 -ml-1 absolute size-2 rounded-full bg-accent"
          style={{ left: `${percent(share)}%` }}
        />
      </span>
    </span>
  );
}
