import { unique } from "../../collections";

/** Each row lists the tests of which one must stay. */
export type Rows = number[][];

/** The same rows with their tests numbered from zero, and both ways to look them up. */
export interface Table {
  rows: Rows;
  /** The rows that each test is in. */
  columns: number[][];
  /** Each test's number outside the table. */
  tests: number[];
}

export const ascending = (a: number, b: number): number => a - b;

export function tableOf(given: Rows): Table {
  const seen = new Set<number>();
  for (const row of given) for (const test of row) seen.add(test);
  const tests = [...seen].sort(ascending);
  const numbers = new Map(tests.map((test, index) => [test, index]));
  const rows = given.map((row) =>
    unique(row)
      .map((test) => numbers.get(test) as number)
      .sort(ascending),
  );
  const columns = tests.map((): number[] => []);
  rows.forEach((row, index) => {
    for (const test of row) columns[test]?.push(index);
  });
  return { rows, columns, tests };
}

export const outside = ({ tests }: Table, chosen: number[]): number[] => chosen.map((test) => tests[test] as number);

/** Groups of rows that share no test, the smallest first. Each is solved alone, which is far quicker. */
export function partsOf(given: Rows): Rows[] {
  const { rows, columns } = tableOf(given);
  const [seenRows, seenTests] = [new Set<number>(), new Set<number>()];
  const parts: Rows[] = [];
  for (const start of rows.keys()) {
    if (seenRows.has(start)) continue;
    const part = new Set([start]);
    for (const row of part) {
      seenRows.add(row);
      for (const test of rows[row] ?? []) {
        if (!seenTests.has(test)) for (const other of columns[test] ?? []) part.add(other);
        seenTests.add(test);
      }
    }
    parts.push([...part].sort(ascending).map((row) => given[row] as number[]));
  }
  return parts.sort((a, b) => a.length - b.length);
}
