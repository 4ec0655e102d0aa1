import { unique } from "../collections";

export interface DrawnTask {
  id: string;
  dependsOn: string[];
}

/** A task's place in the grid. */
export interface Cell {
  id: string;
  row: number;
  column: number;
}

export interface Lane {
  /** From 1. Null for the tasks that no wave can take. */
  wave: number | null;
  firstRow: number;
  rows: number;
  cells: Cell[];
}

export interface Edge {
  from: Cell;
  to: Cell;
}

export interface Drawing {
  columns: number;
  rows: number;
  lanes: Lane[];
  /** From a dependency to the task that waits for it. */
  edges: Edge[];
  /** Those of them that are drawn while no task is singled out. */
  restingEdges: Edge[];
}

const MOST_COLUMNS = 4;
/** Past this many, the lines that skip a row hide each other. */
const MOST_LONG_EDGES = 40;

/** Puts each wave under the one before, and each task as near under its dependencies as its wave allows. */
export function drawWaves(tasks: DrawnTask[], waves: string[][], unscheduled: string[]): Drawing {
  const dependencies = new Map(tasks.map(({ id, dependsOn }) => [id, unique(dependsOn)]));
  const groups = [...waves, unscheduled];
  const columns = Math.min(
    MOST_COLUMNS,
    Math.max(1, Math.min(2, unscheduled.length), ...waves.map((ids) => ids.length)),
  );
  const placed = new Map<string, Cell>();
  const pullOn = (id: string): number => {
    const above = (dependencies.get(id) ?? []).flatMap((other) => placed.get(other)?.column ?? []);
    return above.length === 0 ? columns : above.reduce((sum, column) => sum + column) / above.length;
  };

  let rows = 0;
  const lanes = groups.flatMap((ids, index): Lane[] => {
    if (ids.length === 0) return [];
    const firstRow = rows;
    const cells = ids
      .toSorted((a, b) => pullOn(a) - pullOn(b))
      .map((id, at) => ({ id, row: firstRow + Math.floor(at / columns), column: at % columns }));
    for (const cell of cells) placed.set(cell.id, cell);
    rows += Math.ceil(ids.length / columns);
    return [{ wave: index < waves.length ? index + 1 : null, firstRow, rows: rows - firstRow, cells }];
  });

  const edges = [...placed.values()].flatMap((to) =>
    (dependencies.get(to.id) ?? []).flatMap((id) => {
      const from = placed.get(id);
      return from ? [{ from, to }] : [];
    }),
  );
  const others = edges.filter(({ from, to }) => to.row <= from.row + 1);
  return { columns, rows, lanes, edges, restingEdges: edges.length - others.length > MOST_LONG_EDGES ? others : edges };
}

/** Where an arrow key leads: along the row, or to the nearest task of the row above or below. */
export function cellBeside(cells: Cell[], from: Cell, [down, right]: readonly [number, number]): Cell {
  const distance = ({ column }: Cell): number => Math.abs(column - from.column - right);
  return cells.filter(({ row }) => row === from.row + down).toSorted((a, b) => distance(a) - distance(b))[0] ?? from;
}
