import { solveCover } from "@/lib/adapters/solver";
import { unique } from "@/lib/engines/collections";
import { lowerBound } from "@/lib/engines/proof/cover/bound";
import { greedyCover } from "@/lib/engines/proof/cover/greedy";
import { improveCover } from "@/lib/engines/proof/cover/improve";
import { reduceRows } from "@/lib/engines/proof/cover/reduce";
import { ascending, outside, partsOf, type Rows, type Table, tableOf } from "@/lib/engines/proof/cover/rows";

export interface Cover {
  /** In ascending order. */
  keep: number[];
  isOptimal: boolean;
  /** How many tests fewer the smallest cover may have. Zero once it is proven. */
  gap: number;
}

/** Rows that share no test with the rest, with their best cover so far, and a size that none is below. */
interface Part {
  table: Table;
  chosen: number[];
  bound: number;
}

const STEPS_PER_ROW = 20;
const MOST_STEPS = 50_000;
/** A step may visit each test of each row of one test. */
const MOST_VISITS = 500_000_000;
const NARROW_GAP = 3;
const SMALL_PART = 1000;
const MS_PER_TEST = 10;

function startPart(given: Rows): Part {
  const table = tableOf(given);
  const { rows } = table;
  const visits = rows.reduce((sum, { length }) => sum + length ** 2, 0) / table.tests.length;
  const steps = Math.min(STEPS_PER_ROW * rows.length, MOST_STEPS, MOST_VISITS / visits);
  const chosen = improveCover(rows, greedyCover(rows), steps);
  // One test that met every row would have outdone the rest.
  return { table, chosen, bound: Math.max(2, lowerBound(table, chosen.length)) };
}

const isOpen = ({ chosen, bound }: Part): boolean => chosen.length > bound;

/** A large part that is far from its bound would use up all the time, and still not be proven. */
const isWithinReach = ({ table, chosen, bound }: Part, timeLimitMs: number): boolean =>
  chosen.length - bound <= NARROW_GAP || table.tests.length <= Math.max(SMALL_PART, timeLimitMs / MS_PER_TEST);

/** A hard part must leave time for those after it, and gets another turn with what they leave. */
async function solveParts(parts: Part[], deadline: number): Promise<void> {
  const waiting = parts.filter(isOpen);
  const firstTurns = waiting.length;
  for (const [turn, part] of waiting.entries()) {
    const timeLimitMs = (deadline - performance.now()) / Math.min(waiting.length - turn, 4);
    if (timeLimitMs <= 0) return;
    const { rows, tests } = part.table;
    const solved = await solveCover({ rows, columnCount: tests.length, start: part.chosen, timeLimitMs });
    part.chosen = solved.chosen;
    part.bound = Math.max(part.bound, solved.bound);
    if (isOpen(part) && turn < firstTurns) waiting.push(part);
  }
}

/**
 * The fewest tests that leave one in every row; an empty row asks for nothing. It holds its thread while it solves, so
 * a server calls it on the engine thread.
 */
export async function smallestCover({ rows: given, timeLimitMs }: { rows: Rows; timeLimitMs: number }): Promise<Cover> {
  const deadline = performance.now() + timeLimitMs;
  const asked = given.filter(({ length }) => length > 0).map(unique);
  const { forced, rows } = reduceRows(asked);
  const parts = partsOf(rows).map(startPart);
  await solveParts(
    parts.filter((part) => isWithinReach(part, timeLimitMs)),
    deadline,
  );

  const found = [...forced, ...parts.flatMap(({ table, chosen }) => outside(table, chosen))];
  const bound = parts.reduce((sum, part) => sum + part.bound, forced.length);
  const greedy = found.length > bound ? greedyCover(asked) : found;
  const keep = (greedy.length < found.length ? greedy : found).sort(ascending);
  return { keep, isOptimal: keep.length === bound, gap: keep.length - bound };
}
