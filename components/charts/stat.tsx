import type { ReactNode } from "react";
import { Link } from "../ui/link";
import { Time } from "../ui/time";
import { type Point, Sparkline } from "./sparkline";

export function Stat({ label, href, points }: { label: string; href: string; points: Point[] }): ReactNode {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const change = last.value - first.value;
  return (
    <Link href={href} className="flex flex-col gap-2 overflow-hidden rounded-lg border hover:border-edge">
      <span className="px-3 pt-3">
        <span className="block text-muted">{label}</span>
        <span className="font-semibold text-2xl tabular-nums tracking-tight">{last.value.toLocaleString("en")}</span>
        <span className="ml-2 text-muted text-xs">
          {points.length === 1 ? (
            "at the first scan"
          ) : (
            <>
              {change === 0 ? "the same as" : `${change > 0 ? "up" : "down"} from ${first.value.toLocaleString("en")},`}{" "}
              <Time of={first.at} />
            </>
          )}
        </span>
      </span>
      {points.length > 1 ? <Sparkline points={points} label={label} /> : <span />}
    </Link>
  );
}
