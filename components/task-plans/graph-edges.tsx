import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Cell, Drawing, Edge } from "@/lib/engines/task-plans/drawing";

/** In pixels. */
export const ROW_HEIGHT = 84;
export const NODE_HEIGHT = 52;
const MARGIN = (ROW_HEIGHT - NODE_HEIGHT) / 2;
/** In the picture's own units, which stretch to the width at hand. */
const COLUMN_WIDTH = 200;

const middleOf = ({ column }: Cell): number => (column + 0.5) * COLUMN_WIDTH;
const bend = (fromX: number, fromY: number, toX: number, toY: number): string =>
  `C${fromX},${(fromY + toY) / 2} ${toX},${(fromY + toY) / 2} ${toX},${toY}`;

/** A line that skips a row runs between the columns. Behind a task, it would seem to start or end there. */
function pathOf(from: Cell, to: Cell): string {
  const [startX, startY] = [middleOf(from), (from.row + 1) * ROW_HEIGHT - MARGIN];
  const [endX, endY] = [middleOf(to), to.row * ROW_HEIGHT + MARGIN];
  if (to.row === from.row + 1) return `M${startX},${startY} ${bend(startX, startY, endX, endY)}`;
  const isLeftward = to.column < from.column || (to.column === from.column && to.column > 0);
  const gapX = (from.column + (isLeftward ? 0 : 1)) * COLUMN_WIDTH + ((from.row % 3) - 1) * 3;
  const [leaveY, joinY] = [startY + MARGIN, endY - MARGIN];
  const onward = to.row > from.row ? MARGIN : -MARGIN;
  return [
    `M${startX},${startY} C${startX},${leaveY + 4} ${gapX},${leaveY - onward / 2} ${gapX},${leaveY + onward}`,
    `V${joinY - onward} C${gapX},${joinY + onward / 2} ${endX},${joinY - 4} ${endX},${endY}`,
  ].join(" ");
}

export function GraphEdges({ drawing, active }: { drawing: Drawing; active: string | undefined }): ReactNode {
  const { columns, rows, edges, restingEdges: resting } = drawing;
  const lineOf = (some: Edge[], className: string): ReactNode => (
    <path
      d={some.map(({ from, to }) => pathOf(from, to)).join(" ")}
      vectorEffect="non-scaling-stroke"
      className={clsx("fill-none", className)}
    />
  );
  const backward = resting.filter(({ from, to }) => to.row <= from.row);
  const forward = resting.filter(({ from, to }) => to.row > from.row);
  const touching = edges.filter(({ from, to }) => from.id === active || to.id === active);
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${columns * COLUMN_WIDTH} ${rows * ROW_HEIGHT}`}
      preserveAspectRatio="none"
      className="pointer-events-none absolute inset-0 size-full overflow-visible"
    >
      {lineOf(forward, "stroke-muted/55")}
      {lineOf(backward, "stroke-bad-solid [stroke-dasharray:4_3]")}
      {lineOf(touching, "stroke-2 stroke-accent")}
    </svg>
  );
}
