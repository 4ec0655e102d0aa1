import type { ReactNode } from "react";

const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;
const relative = new Intl.RelativeTimeFormat("en", { numeric: "always" });

function distanceTo(time: Date): string {
  const seconds = (time.getTime() - Date.now()) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : "just now";
}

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
