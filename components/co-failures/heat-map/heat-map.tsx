"use client";

import { clsx } from "clsx";
import { useRouter } from "next/navigation";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { plural } from "@/lib/formats/text";
import type { HeatMapView } from "@/lib/services/co-failures/heat-map";
import { Button, ButtonLink } from "../../ui/button";
import { Section } from "../../ui/section";
import { clusterPath } from "../paths";
import { CellDetails, Legend } from "./details";
import { type Cell, type Line, linesOf, nextLine } from "./grid";
import { ColumnLabels, RowLabels } from "./labels";
import { Picture } from "./picture";

interface HeatMapProps {
  view: HeatMapView;
  /** Makes each block lead to its cluster. */
  links?: { base: string; scope: string };
}

/** In pixels. Three of the smallest cells, a cluster of two with its gap, still hold a line of text. */
const [NAMED_CELL, SMALLEST_CELL, OVERVIEW_SIDE] = [20, 5, 800];
const MOST_LINES_WITHOUT_OVERVIEW = 45;
const STEPS: Record<string, Cell> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

export function HeatMap({ view: { blocks, rule, testsLeftOut }, links }: HeatMapProps): ReactNode {
  const router = useRouter();
  const lines = useMemo(() => linesOf(blocks), [blocks]);
  const [cursor, setCursor] = useState<Cell | null>(null);
  const [isZoomed, setZoomed] = useState(false);
  const cursorRef = useRef<SVGRectElement>(null);
  const isLarge = lines.length > MOST_LINES_WITHOUT_OVERVIEW;
  const hasNames = isZoomed || !isLarge;
  const size = hasNames ? NAMED_CELL : Math.max(SMALLEST_CELL, Math.floor(OVERVIEW_SIDE / lines.length));
  const [row, column] = cursor ? [lines[cursor.row], lines[cursor.column]] : [];
  const pathOf = ({ block }: Line): string | undefined => links && clusterPath(links.base, block.member, links.scope);
  const href = row && pathOf(row);

  function point({ clientX, clientY, currentTarget }: MouseEvent): void {
    const { left, top } = currentTarget.getBoundingClientRect();
    const cell = { row: Math.floor((clientY - top) / size), column: Math.floor((clientX - left) / size) };
    if (lines[cell.row]?.test && lines[cell.column]?.test) setCursor(cell);
  }

  function press(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (event.key === "Enter" && href) router.push(href);
    if (!step || !cursor) return;
    event.preventDefault();
    flushSync(() =>
      setCursor({ row: nextLine(lines, cursor.row, step.row), column: nextLine(lines, cursor.column, step.column) }),
    );
    cursorRef.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  const zoom = isLarge && (
    <Button onClick={() => setZoomed(!isZoomed)}>{isZoomed ? "Zoom out" : "Zoom in to names"}</Button>
  );
  return (
    <Section
      title="Heat map"
      lead={`How often two tests failed together when either failed, in the latest ${plural(blocks[0]?.tests[0]?.marks.length ?? 0, "failing run")}.`}
      action={zoom}
    >
      <Legend />
      <div className="isolate rounded-lg border">
        <div className="sticky top-0 z-30 flex h-20 items-center justify-between gap-3 rounded-t-lg border-b bg-panel px-3 md:h-14">
          <div role="status" className="min-w-0">
            {row?.test && column?.test ? (
              <CellDetails a={row.test} b={column.test} rule={rule} />
            ) : (
              <p className="text-muted">Each square is two tests. Point at one, or use the arrow keys.</p>
            )}
          </div>
          {href && <ButtonLink href={href}>Cluster {row.block.number}</ButtonLink>}
        </div>
        <div
          className={clsx(
            "scroll-pt-36 scroll-pl-32 overflow-auto rounded-b-lg md:scroll-pl-72",
            hasNames && "max-h-[80vh]",
          )}
        >
          <div className="grid w-max grid-cols-[auto_auto] py-1 pr-2">
            {hasNames && <ColumnLabels lines={lines} size={size} current={cursor?.column} />}
            <RowLabels lines={lines} size={size} current={cursor?.row} hasNames={hasNames} pathOf={pathOf} />
            <div
              role="application"
              aria-label={`Heat map of ${plural(lines.length - blocks.length, "test")}. Arrow keys move${links ? ", and Enter opens the cluster" : ""}.`}
              // biome-ignore lint/a11y/noNoninteractiveTabindex: one stop for the whole map, with arrow keys inside it.
              tabIndex={0}
              className={clsx("-outline-offset-2", links && "cursor-pointer")}
              onFocus={() => setCursor((cell) => cell ?? { row: 1, column: 2 })}
              onKeyDown={press}
              onPointerMove={point}
              onPointerDown={point}
              // A finger has no hover, so its tap only shows the details.
              onPointerUp={({ pointerType, button }) =>
                pointerType === "mouse" && button === 0 && href && router.push(href)
              }
            >
              <Picture {...{ lines, rule, size, cursor, cursorRef }} />
            </div>
          </div>
        </div>
      </div>
      {testsLeftOut > 0 && (
        <p className="text-muted text-xs">There is no room here for {plural(testsLeftOut, "more test")}.</p>
      )}
    </Section>
  );
}
