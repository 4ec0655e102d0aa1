import type { Table } from "./rows";

const MOST_ROUNDS = 1000;
/** A round visits each test of each row twice. */
const MOST_VISITS = 100_000_000;
/** After this many rounds without a better bound, the pace is halved. */
const PATIENCE = 20;
const SLOWEST_PACE = 0.002;
const TOLERANCE = 1e-6;

/**
 * A size that no cover is below, by Lagrangian relaxation. Each row has a price, and a test is taken if its rows pay
 * more than one. Any prices give a bound; raising those of open rows, and lowering those met twice, finds a good one.
 */
export function lowerBound({ rows, columns }: Table, knownSize: number): number {
  const rounds = Math.min(MOST_ROUNDS, MOST_VISITS / rows.reduce((sum, { length }) => sum + 2 * length, 0));
  const prices = Float64Array.from(
    rows,
    (row) => 1 / row.reduce((most, test) => Math.max(most, columns[test]?.length ?? 0), 0),
  );
  const wants = new Float64Array(rows.length);

  /** Also leaves in `wants` how far each row is from being met once. */
  function boundAtPrices(): number {
    let bound = prices.reduce((sum, price) => sum + price, 0);
    wants.fill(1);
    for (const column of columns) {
      let profit = -1;
      for (const row of column) profit += prices[row] as number;
      if (profit <= 0) continue;
      bound -= profit;
      for (const row of column) (wants[row] as number)--;
    }
    return bound;
  }

  let [best, pace, stalled] = [0, 1, 0];
  for (let round = 0; round < rounds && pace > SLOWEST_PACE && best - TOLERANCE <= knownSize - 1; round++) {
    const bound = boundAtPrices();
    if (bound > best) [best, stalled] = [bound, 0];
    else if (++stalled % PATIENCE === 0) pace /= 2;
    const squares = wants.reduce((sum, want, row) => (want < 0 && prices[row] === 0 ? sum : sum + want * want), 0);
    const step = (pace * (knownSize - bound)) / Math.max(squares, 1);
    for (let row = 0; row < prices.length; row++)
      prices[row] = Math.max(0, (prices[row] as number) + step * (wants[row] as number));
  }
  return Math.ceil(best - TOLERANCE);
}
