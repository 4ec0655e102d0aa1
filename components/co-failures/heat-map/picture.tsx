import { type ReactNode, type Ref, useEffect, useState } from "react";
import type { PairRule } from "@/lib/engines/cofailure-rule";
import { type Cell, LEVELS, type Line, pathsOf } from "./grid";

interface PictureProps {
  lines: Line[];
  rule: PairRule;
  /** Of a cell, in pixels. */
  size: number;
  cursor: Cell | null;
  cursorRef: Ref<SVGRectElement>;
}

export function Picture({ lines, rule, size, cursor, cursorRef }: PictureProps): ReactNode {
  // Drawn after the page has loaded, so that the cells never travel as HTML.
  const [paths, setPaths] = useState<string[]>([]);
  useEffect(() => setPaths(pathsOf(lines, rule)), [lines, rule]);
  const side = lines.length + 0.5;
  return (
    <svg
      aria-hidden="true"
      width={side * size}
      height={side * size}
      viewBox={`0 0 ${side} ${side}`}
      strokeWidth={1 / size}
    >
      {lines.map(({ block, test }, index) => {
        const [start, length] = [index + 1, block.tests.length];
        return (
          !test && (
            <g key={block.member}>
              <path d={`M0 ${index + 0.5}H${side}`} className={index === 0 ? "stroke-none" : "stroke-line"} />
              <rect x={start} y={start} width={length} height={length} className="fill-panel stroke-edge" />
              <path d={`M${start} ${start}l${length} ${length}`} className="stroke-edge" />
            </g>
          )
        );
      })}
      {LEVELS.map(({ label, look }, level) => (
        <path key={label} d={paths[level]} className={look} />
      ))}
      {cursor && (
        <>
          <path d={`M0 ${cursor.row}H${side}v1H0zM${cursor.column} 0h1V${side}h-1z`} className="fill-ink/8" />
          <rect
            ref={cursorRef}
            x={cursor.column}
            y={cursor.row}
            width={1}
            height={1}
            strokeWidth={2 / size}
            className="fill-none stroke-ink"
          />
        </>
      )}
    </svg>
  );
}
