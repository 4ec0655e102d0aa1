import { type PairRule, qualifies } from "@/lib/engines/cofailure-rule";
import { type Tally, tally, togetherness } from "@/lib/engines/health/cofailure/tally";
import type { HeatMapBlock, HeatMapTest } from "@/lib/services/co-failures/heat-map";

/** A row, and the column of the same index. Each cluster opens with one that has no test, and holds its label. */
export interface Line {
  block: HeatMapBlock;
  test: (HeatMapTest & { codes: number[] }) | null;
}

export interface Cell {
  row: number;
  column: number;
}

/** Each has its own size, as a share of a cell, as well as its shade. */
export const LEVELS = [
  { label: "Always together", size: 0.92, look: "fill-accent" },
  { label: "75% or more", size: 0.74, look: "fill-accent/75" },
  { label: "Under 75%", size: 0.56, look: "fill-accent/60" },
  { label: "Not a pair, but together at least twice", size: 0.3, look: "fill-muted/55" },
] as const;

export const linesOf = (blocks: HeatMapBlock[]): Line[] =>
  blocks.flatMap((block) => [
    { block, test: null },
    ...block.tests.map((test) => ({ block, test: { ...test, codes: Array.from(test.marks, Number) } })),
  ]);

export const isPair = ({ both, ownA, ownB }: Tally, rule: PairRule): boolean => qualifies(both, ownA, ownB, rule);

function levelOf(counts: Tally, rule: PairRule): number | null {
  if (!isPair(counts, rule)) return counts.both >= 2 ? 3 : null;
  const { share } = togetherness(counts);
  return share === 1 ? 0 : share >= 0.75 ? 1 : 2;
}

/** One path for each level, in units of a cell: tens of thousands of elements would make the page crawl. */
export function pathsOf(lines: Line[], rule: PairRule): string[] {
  const paths = LEVELS.map(() => "");
  for (const [row, { test: a }] of lines.entries()) {
    for (const [column, { test: b }] of lines.slice(0, row).entries()) {
      const level = a && b && levelOf(tally(a.codes, b.codes), rule);
      if (level === null) continue;
      const size = LEVELS[level]?.size ?? 0;
      const square = (x: number, y: number): string =>
        `M${(x + (1 - size) / 2).toFixed(2)} ${(y + (1 - size) / 2).toFixed(2)}h${size}v${size}h-${size}z`;
      paths[level] += square(row, column) + square(column, row);
    }
  }
  return paths;
}

/** Steps over the lines that have no test, and stops at the edge. */
export function nextLine(lines: Line[], from: number, step: number): number {
  for (let at = from + step; step !== 0 && lines[at]; at += step) if (lines[at]?.test) return at;
  return from;
}
