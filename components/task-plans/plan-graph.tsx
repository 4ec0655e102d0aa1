"use client";

import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { type Cell, cellBeside, type DrawnTask, drawWaves } from "@/lib/engines/task-plans/drawing";
import { TONES, type Tone } from "../ui/badge";
import { GraphEdges, NODE_HEIGHT, ROW_HEIGHT } from "./graph-edges";

export interface GraphTask extends DrawnTask {
  title: string;
  score?: number;
  /** How it stands: its misses in a review, its progress in a dispatch. */
  mark?: readonly [label: string, tone: Tone, icon: LucideIcon];
}

interface PlanGraphProps {
  tasks: GraphTask[];
  waves: string[][];
  unscheduled?: string[];
  selected?: string;
  onSelect?(id: string): void;
}

const ARROWS: Record<string, readonly [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** In rem. */
const LABEL_WIDTH = 3.25;
const COLUMN_WIDTHS = { least: 5.5, most: 16 };

const nameOf = ({ id, title, score, mark, dependsOn }: GraphTask): string =>
  [
    `${id} ${title}`,
    mark?.[0],
    score !== undefined && `score ${score}`,
    dependsOn.length > 0 && `after ${dependsOn.join(", ")}`,
  ]
    .filter(Boolean)
    .join(", ");

function NodeFace({ task: { id, title, score, mark } }: { task: GraphTask }): ReactNode {
  const Icon = mark?.[2];
  return (
    <>
      <span className="flex items-center gap-1.5">
        <span className="truncate font-medium font-mono">{id}</span>
        {mark && Icon && (
          <span className={clsx("flex min-w-0 items-center gap-1 rounded px-1 font-medium", TONES[mark[1]])}>
            <Icon aria-hidden className="my-0.5 size-3 shrink-0" />
            <span className="@max-[8.5rem]:hidden truncate">{mark[0]}</span>
          </span>
        )}
        <span className="ml-auto text-muted tabular-nums">{score}</span>
      </span>
      <span className="block truncate pt-0.5 text-muted">{title}</span>
    </>
  );
}

/** Waves run downward. It is one stop for Tab, and the arrow keys move between its tasks. */
export function PlanGraph({ tasks, waves, unscheduled, selected, onSelect }: PlanGraphProps): ReactNode {
  const drawing = useMemo(() => drawWaves(tasks, waves, unscheduled ?? []), [tasks, waves, unscheduled]);
  const [pointed, setPointed] = useState<string>();
  const [visited, setVisited] = useState<string>();
  const { columns, rows, lanes, edges, restingEdges } = drawing;
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const cells = lanes.flatMap((lane) => lane.cells);
  const tabStop = cells.find(({ id }) => id === (visited ?? selected)) ?? cells[0];

  function move(event: KeyboardEvent<HTMLElement>, from: Cell): void {
    const arrow = ARROWS[event.key];
    const to = arrow ? cellBeside(cells, from, arrow) : { Home: cells[0], End: cells.at(-1) }[event.key];
    if (!to) return;
    event.preventDefault();
    event.currentTarget.closest("ol")?.querySelectorAll("button")[cells.indexOf(to)]?.focus();
  }

  const node = (cell: Cell, task: GraphTask): ReactNode => (
    <button
      type="button"
      tabIndex={cell === tabStop ? 0 : -1}
      aria-label={nameOf(task)}
      aria-current={task.id === selected}
      title={nameOf(task)}
      onClick={() => onSelect?.(task.id)}
      onKeyDown={(event) => move(event, cell)}
      onFocus={() => {
        setVisited(task.id);
        setPointed(task.id);
      }}
      onBlur={() => setPointed(undefined)}
      onPointerEnter={() => setPointed(task.id)}
      onPointerLeave={() => setPointed(undefined)}
      style={{ height: NODE_HEIGHT }}
      className={clsx(
        "@container relative w-full scroll-m-12 rounded-md border bg-page px-2 text-left text-xs shadow-xs hover:border-accent",
        task.id === selected ? "border-accent ring-1 ring-accent" : "border-edge",
      )}
    >
      <NodeFace task={task} />
    </button>
  );

  const widthOf = (column: number): string => `${LABEL_WIDTH + columns * column}rem`;
  return (
    <div className="max-h-[70vh] overflow-auto rounded-lg border bg-panel">
      {restingEdges.length < edges.length && (
        <p className="sticky top-0 left-0 z-1 border-b bg-panel px-2.5 py-1 text-muted text-xs">
          Point at a task to see its lines that skip a wave.
        </p>
      )}
      <div className="relative" style={{ minWidth: widthOf(COLUMN_WIDTHS.least) }}>
        <div
          className="absolute inset-y-0 right-1.5"
          style={{ left: `${LABEL_WIDTH}rem`, maxWidth: `${columns * COLUMN_WIDTHS.most}rem` }}
        >
          <GraphEdges drawing={drawing} active={pointed ?? selected} />
        </div>
        <ol aria-label="Waves" style={{ height: rows * ROW_HEIGHT }}>
          {lanes.map(({ wave, cells: members, rows: height }) => (
            <li key={wave} className="flex pr-1.5 even:bg-hover/50" style={{ height: height * ROW_HEIGHT }}>
              <span
                className={clsx(
                  "shrink-0 self-center pl-2.5 text-[11px] leading-4 tabular-nums",
                  wave ? "text-muted" : "font-medium text-bad",
                )}
                style={{ width: `${LABEL_WIDTH}rem` }}
              >
                {wave ? `Wave ${wave}` : "No wave"}
              </span>
              <ul
                aria-label={wave ? `Wave ${wave}` : "In a cycle, or behind one"}
                className="grid min-w-0 flex-1 auto-rows-fr items-center"
                style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, ${COLUMN_WIDTHS.most}rem))` }}
              >
                {members.map((cell) => (
                  <li key={cell.id} className="flex px-1 sm:px-2.5">
                    {node(cell, byId.get(cell.id) ?? { id: cell.id, title: "", dependsOn: [] })}
                  </li>
                ))}
              </ul>
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
