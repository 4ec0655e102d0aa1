import type { ReactNode } from "react";
import { distanceTo } from "@/lib/formats/time";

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
