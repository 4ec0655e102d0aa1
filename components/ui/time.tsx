import type { ReactNode } from "react";
import { daysTo, distanceTo } from "@/lib/formats/time";

export function Time({ of }: { of: Date | string }): ReactNode {
  const time = new Date(of);
  const exact = time.toISOString();
  return (
    <time
      dateTime={exact}
      title={`${exact.slice(0, 19).replace("T", " ")} UTC`}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {distanceTo(time)}
    </time>
  );
}

/** A date that has no time of day. */
export function Day({ of }: { of: string }): ReactNode {
  return (
    <time dateTime={of} title={of} className="whitespace-nowrap" suppressHydrationWarning>
      {daysTo(of)}
    </time>
  );
}
