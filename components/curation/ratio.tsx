import type { ReactNode } from "react";
import { formatShare } from "@/lib/formats/figures";
import { Meter } from "../charts/meter";

/** The share of a test's own failures that were joint. */
export function Ratio({ joint, own }: { joint: number; own: number }): ReactNode {
  return (
    <span className="inline-block min-w-24 tabular-nums">
      <span className="flex items-baseline justify-between gap-3">
        {formatShare(joint / own)}{" "}
        <span className="text-muted text-xs">
          {joint} of {own}
        </span>
      </span>
      <Meter share={joint / own} />
    </span>
  );
}
