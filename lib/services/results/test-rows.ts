import { type History, type KnownTest, outcomeIn } from "@/lib/engines/health/history";
import { healthOf, statisticsOf, type TestHealth } from "@/lib/engines/health/statistics";
import type { Outcome } from "@/lib/formats/reports/report";

export interface StripMark {
  run: number;
  outcome: Outcome;
}

/** A test with its figures over a history. */
export interface ResultTestRow extends KnownTest {
  health: TestHealth | null;
  runs: number;
  failures: number;
  /** Runs in which it failed on a commit where it also passed. */
  flakes: number;
  /** Null where the reports give no time. */
  meanMs: number | null;
  /** Its latest results, oldest first. */
  strip: StripMark[];
}

const STRIP_LENGTH = 20;

export function stripOf({ runs }: History, test: number, length = STRIP_LENGTH): StripMark[] {
  const marks: StripMark[] = [];
  for (const run of runs.toReversed()) {
    const outcome = outcomeIn(run, test);
    if (outcome && marks.unshift({ run: run.number, outcome }) === length) break;
  }
  return marks;
}

export function testRowOf(history: History, id: number): ResultTestRow {
  const { ran, failures, meanMs, flakes } = statisticsOf(history);
  return {
    ...(history.tests[id] as KnownTest),
    health: healthOf(history, id),
    runs: ran[id] ?? 0,
    failures: failures[id] ?? 0,
    flakes: flakes.get(id)?.length ?? 0,
    meanMs: meanMs[id] || null,
    strip: stripOf(history, id),
  };
}
