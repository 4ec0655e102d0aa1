import { ABSENT, CODES, type Columns, isFailure } from "../history";

/** One test's outcome codes in some runs. */
export type Marks = ArrayLike<number>;

export const marksOf = (runs: Columns[], test: number): number[] =>
  runs.map(({ outcomes }) => outcomes[test] ?? ABSENT);

export interface Tally {
  /** These three are of the runs in which both ran. */
  both: number;
  onlyA: number;
  onlyB: number;
  /** All of each test's failures, which is what the rule looks at. */
  ownA: number;
  ownB: number;
}

export function tally(a: Marks, b: Marks): Tally {
  const counts = { both: 0, onlyA: 0, onlyB: 0, ownA: 0, ownB: 0 };
  for (let run = 0; run < a.length; run++) {
    if (isFailure(a[run])) {
      counts.ownA++;
      if (isFailure(b[run])) counts.both++;
      else if (b[run] === CODES.passed) counts.onlyA++;
    }
    if (isFailure(b[run])) {
      counts.ownB++;
      if (a[run] === CODES.passed) counts.onlyB++;
    }
  }
  return counts;
}

export interface Estimate {
  share: number;
  low: number;
  high: number;
}

const Z_95 = 1.959964;

/** How often both fail when either does, with Wilson's 95% interval, which stays honest on a handful of runs. */
export function togetherness({ both, onlyA, onlyB }: Tally): Estimate {
  const either = both + onlyA + onlyB;
  if (either === 0) return { share: 0, low: 0, high: 1 };
  const centre = (both + Z_95 ** 2 / 2) / (either + Z_95 ** 2);
  const margin = (Z_95 * Math.sqrt((both * (either - both)) / either + Z_95 ** 2 / 4)) / (either + Z_95 ** 2);
  return { share: both / either, low: both === 0 ? 0 : centre - margin, high: both === either ? 1 : centre + margin };
}
