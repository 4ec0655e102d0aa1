import { clsx } from "clsx";
import type { ReactNode } from "react";

/** A bar that repeats a figure given beside it in words. */
export function Meter({ share, className }: { share: number; className?: string }): ReactNode {
  return (
    <span aria-hidden className={clsx("block h-1.5 overflow-hidden rounded-full bg-line", className)}>
      <span
        className="block h-full rounded-full bg-accent-solid transition-[width]"
        style={{ width: `${100 * share}%` }}
      />
    </span>
  );
}
