import type { ReactNode } from "react";
import type { PlanTest } from "@/lib/formats/plan";
import { coversAsProse } from "@/lib/formats/sentence";
import { MarkedText } from "../diff/marked-text";

const FIELDS: [label: string, textOf: (test: PlanTest) => string, className: string][] = [
  ["Covers", (test) => coversAsProse(test.covers), ""],
  ["Commands", (test) => test.commands.map((command) => `$ ${command}`).join("\n"), "font-mono text-xs leading-5"],
  ["Expected", (test) => test.expected, ""],
];

interface TestCardProps {
  entry: PlanTest;
  /** The test to mark differences from. */
  against?: PlanTest;
  heading?: ReactNode;
}

/** Side by side in a grid, cards share their rows, so that like stands beside like. */
export function TestCard({ entry, against, heading }: TestCardProps): ReactNode {
  return (
    <div className="row-span-4 grid min-w-0 grid-rows-subgrid gap-0 overflow-hidden rounded-lg border pb-3">
      {heading && (
        <div className="wrap-anywhere flex items-start justify-between gap-2 border-b bg-panel px-3 py-2">
          {heading}
        </div>
      )}
      {FIELDS.map(([label, textOf, className]) => (
        <div key={label} className="px-3 pt-3">
          <p className="text-muted text-xs">{label}</p>
          <p className={`wrap-anywhere whitespace-pre-wrap ${className}`}>
            <MarkedText text={textOf(entry)} against={against && textOf(against)} as="different" />
          </p>
        </div>
      ))}
    </div>
  );
}
