export interface BenchmarkOptions {
  /** An empty folder, removed afterwards. */
  scratch: string;
  runs: number;
  /** Multiples of the usual size. */
  scales: number[];
  /** These two are for the load test. */
  database: "embedded" | "postgres";
  seconds: number;
}

/** A measurement beside the baseline that it is judged by. */
export interface Result {
  label: string;
  unit: "ms" | "MB" | "tests";
  measured: number;
  baseline: number;
  /** The highest ratio that meets the target; null where none is set. */
  target: number | null;
}

export interface Benchmark {
  name: string;
  /** What is measured, and what is left out. */
  method: string;
  /** It runs only when named. */
  isOptional?: boolean;
  /** Text is printed as it is. */
  run(options: BenchmarkOptions): AsyncIterable<Result | string>;
}

export interface Cost {
  ms: number;
  mb: number;
}

const MOST_GROWTH = 12;

/** Takes the cost at one size and at ten times that. With only the first, there is nothing to compare. */
export function growth([usual, large]: Cost[], sizes = "at ten times / usual"): Result[] {
  if (!usual || !large) return [];
  return [
    { label: `Time ${sizes}`, unit: "ms", measured: large.ms, baseline: usual.ms, target: MOST_GROWTH },
    { label: `Memory ${sizes}`, unit: "MB", measured: large.mb, baseline: usual.mb, target: MOST_GROWTH },
  ];
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

export const percentile = (values: number[], percent: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * values.length) - 1] ?? 0;

export function formatResult({ label, unit, measured, baseline, target }: Result): string {
  const amount = (value: number): string => `${Math.round(value).toLocaleString("en")} ${unit}`.padStart(10);
  const ratio = measured / baseline;
  const verdict = target === null ? "no target" : `at most ${target}×: ${ratio <= target ? "met" : "MISSED"}`;
  return `${label.padEnd(52)}${amount(measured)} /${amount(baseline)} = ${ratio.toFixed(3).padStart(6)}×  ${verdict}`;
}
