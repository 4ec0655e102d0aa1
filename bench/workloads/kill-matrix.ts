import { seededRandom } from "./random";

const MUTANTS_PER_FUNCTION = 10;
const TESTS_PER_MODULE = 25;
const FUNCTIONS_PER_MODULE = 25;

/**
 * Each mutant's killers. A test runs a few functions of its own module, and a few of any module, most often the first
 * ones, as shared utilities are. Each mutant is killed by its own share of the tests that run it.
 */
export function killRows(tests: number, mutants: number, seed: number): number[][] {
  const random = seededRandom(seed);
  const runners = Array.from({ length: mutants / MUTANTS_PER_FUNCTION }, () => new Set<number>());
  for (let test = 0; test < tests; test++) {
    const first = Math.floor(test / TESTS_PER_MODULE) * FUNCTIONS_PER_MODULE;
    for (let count = 4 + random.below(12); count > 0; count--)
      runners[first + random.below(FUNCTIONS_PER_MODULE)]?.add(test);
    for (let count = random.below(6); count > 0; count--)
      runners[random.below(1 + random.below(1 + random.below(runners.length)))]?.add(test);
  }
  return runners.flatMap((running) =>
    Array.from({ length: MUTANTS_PER_FUNCTION }, () => {
      const share = random.pick([0, 0.3, 0.5, 0.5, 0.7, 0.9, 1]);
      return [...running].filter(() => random.chance(share));
    }),
  );
}

/** In the mutation-testing schema. */
export function mutationReport(tests: number, rows: number[][]): string {
  const mutants = rows.map((killers, index) => ({
    id: String(index),
    mutatorName: "BooleanLiteral",
    location: { start: { line: index + 1, column: 1 }, end: { line: index + 1, column: 5 } },
    status: killers.length > 0 ? "Killed" : "Survived",
    killedBy: killers.map(String),
  }));
  const named = Array.from({ length: tests }, (_, test) => ({ id: String(test), name: `test ${test}` }));
  return JSON.stringify({
    schemaVersion: "2",
    thresholds: { high: 80, low: 60 },
    files: { "src/all.ts": { language: "typescript", source: "true\n".repeat(rows.length), mutants } },
    testFiles: { "src/all.test.ts": { tests: named } },
  });
}
