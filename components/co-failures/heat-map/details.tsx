import type { ReactNode } from "react";
import type { PairRule } from "@/lib/engines/cofailure-rule";
import { tally, togetherness } from "@/lib/engines/health/cofailure/tally";
import { plural } from "@/lib/formats/text";
import { describeInterval } from "../interval";
import { isPair, LEVELS, type Line } from "./grid";

export function Legend(): ReactNode {
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
      {LEVELS.map(({ label, size, look }) => (
        <li key={label} className="flex items-center gap-1.5">
          <svg aria-hidden="true" viewBox="-.5 -.5 1 1" className="size-3.5 shrink-0">
            <rect x={-size / 2} y={-size / 2} width={size} height={size} className={look} />
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}

type Test = NonNullable<Line["test"]>;

export function CellDetails({ a, b, rule }: { a: Test; b: Test; rule: PairRule }): ReactNode {
  const counts = tally(a.codes, b.codes);
  const { both, onlyA, onlyB, ownA } = counts;
  const figures = `Both failed in ${plural(both, "run")}, only the first in ${onlyA}, only the second in ${onlyB}`;
  const verdict = isPair(counts, rule) ? `Together: ${describeInterval(togetherness(counts))}.` : "Not a pair.";
  return (
    <>
      <p className="truncate">
        <span className="font-medium">{a.name}</span>
        {a !== b && (
          <>
            {" "}
            <span className="text-muted">and</span> <span className="font-medium">{b.name}</span>
          </>
        )}
      </p>
      <p className="text-muted text-xs">{a === b ? `Failed in ${plural(ownA, "run")}.` : `${figures}. ${verdict}`}</p>
    </>
  );
}
