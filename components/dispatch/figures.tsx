import type { ReactNode } from "react";
import { Meter } from "../charts/meter";

export interface Figure {
  label: string;
  value: number;
  /** Reads on from the value. */
  rest: string;
  share?: number;
}

export function Figures({ of }: { of: Figure[] }): ReactNode {
  return (
    <dl className="grid rounded-lg border max-sm:divide-y sm:auto-cols-fr sm:grid-flow-col sm:divide-x">
      {of.map(({ label, value, rest, share }) => (
        <div key={label} className="grid content-start items-baseline px-3 py-2.5 max-sm:grid-cols-[6rem_1fr]">
          <dt className="text-muted">{label}</dt>
          <dd className="tabular-nums">
            <span className="font-semibold tracking-tight sm:text-xl">{value.toLocaleString("en")}</span>{" "}
            <span className="text-muted">{rest}</span>
            {share !== undefined && <Meter share={share} className="mt-1.5 max-sm:hidden" />}
          </dd>
        </div>
      ))}
    </dl>
  );
}
