import { ABSENT, CODES, type Columns, currentId, hasRun, type KnownTest, packDuration } from "./history";

export interface PlacedResult {
  test: number;
  code: number;
  durationMs: number | null;
}

export const NO_RESULTS: Columns = { outcomes: new Uint8Array(), durations: new Uint16Array() };

function widened({ outcomes, durations }: Columns, length: number): Columns {
  const size = Math.max(length, outcomes.length);
  const wider = { outcomes: new Uint8Array(size), durations: new Uint16Array(size) };
  wider.outcomes.set(outcomes);
  wider.durations.set(durations);
  return wider;
}

/** One test twice in a run. A pass and a failure prove a flake only if both are known to be of one commit. */
function joinCodes(first: number, second: number, isOneCommit: boolean): number {
  if (!hasRun(first) || !hasRun(second)) return hasRun(first) || second === ABSENT ? first : second;
  if (first === second) return first;
  if (isOneCommit) return CODES.flaky;
  return first === CODES.failed || second === CODES.failed ? CODES.failed : CODES.flaky;
}

export function withResults(columns: Columns, results: PlacedResult[], isOneCommit: boolean): Columns {
  const { outcomes, durations } = widened(
    columns,
    results.reduce((most, { test }) => Math.max(most, test + 1), 0),
  );
  for (const { test, code, durationMs } of results) {
    outcomes[test] = joinCodes(outcomes[test] ?? ABSENT, code, isOneCommit);
    durations[test] = Math.max(durations[test] ?? 0, packDuration(durationMs));
  }
  return { outcomes, durations };
}

/** Old and present ids of the tests that were renamed. */
export const renamesIn = (tests: KnownTest[]): [from: number, to: number][] =>
  tests.filter(({ continuesAs }) => continuesAs !== null).map(({ id }) => [id, currentId(tests, id)]);

/** Files each renamed test's result under its present id. */
export function withRenames<Run extends Columns>(run: Run, renames: [from: number, to: number][]): Run {
  const moving = renames.filter(([from, to]) => run.outcomes[from] && from !== to);
  if (moving.length === 0) return run;
  const { outcomes, durations } = widened(
    run,
    moving.reduce((most, [, to]) => Math.max(most, to + 1), 0),
  );
  for (const [from, to] of moving) {
    outcomes[to] = joinCodes(outcomes[to] ?? ABSENT, outcomes[from] ?? ABSENT, false);
    durations[to] ||= durations[from] ?? 0;
    outcomes[from] = ABSENT;
    durations[from] = 0;
  }
  return { ...run, outcomes, durations };
}
