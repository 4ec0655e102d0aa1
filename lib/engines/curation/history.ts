import { memoize } from "../collections";
import type { FeatureSnapshot } from "./snapshot";

export interface TimelineEntry {
  at: string;
  type: "qa_execution_failed" | "qa_regression_filed" | "qa_regression_resolved";
  detail: string;
}

/** What a feature's log says has happened to one of its tests. */
export interface TestHistory {
  failures: number;
  isProtected: boolean;
  /** Newest first: every regression, and the latest failures. */
  timeline: TimelineEntry[];
}

const MOST_FAILURES_IN_TIMELINE = 10;
const emptyHistory = (): TestHistory => ({ failures: 0, isProtected: false, timeline: [] });

const historiesOf = memoize(({ log }: FeatureSnapshot): Map<string, TestHistory> => {
  const histories = new Map<string, TestHistory>();
  const of = (testId: string): TestHistory =>
    histories.get(testId) ?? (histories.set(testId, emptyHistory()).get(testId) as TestHistory);

  for (const { timestamp, failures } of log?.content.failedExecutions ?? []) {
    for (const { testId, signal } of failures) {
      const history = of(testId);
      if (++history.failures <= MOST_FAILURES_IN_TIMELINE)
        history.timeline.push({ at: timestamp, type: "qa_execution_failed", detail: signal });
    }
  }
  for (const { testId, filedAt, resolvedAt, task } of log?.content.regressions ?? []) {
    const history = of(testId);
    history.isProtected ||= resolvedAt === null;
    history.timeline.push({
      at: filedAt,
      type: "qa_regression_filed",
      detail: `On ${task}${resolvedAt ? "" : ", still open"}`,
    });
    if (resolvedAt) history.timeline.push({ at: resolvedAt, type: "qa_regression_resolved", detail: `On ${task}` });
    history.timeline.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  }
  return histories;
});

export const historyOf = (feature: FeatureSnapshot, testId: string): TestHistory =>
  historiesOf(feature).get(testId) ?? emptyHistory();
