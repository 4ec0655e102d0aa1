import type { FailedExecution } from "@/lib/formats/event-log";
import { compareTests, refOf, type TestRef } from "@/lib/formats/ids";
import { compareText } from "@/lib/formats/text";
import { DAY_MS } from "@/lib/formats/time";
import { type CoFailureRule, connect, qualifies } from "../cofailure-rule";
import { groupBy, unique } from "../collections";
import { type CoFailurePair, createFinding, type Finding } from "./finding";
import type { FeatureSnapshot, Snapshot } from "./snapshot";
import { coveredLabels, type Trace, traceFeature } from "./tracing";

export interface CoFailures {
  eventsInWindow: number;
  /** The pairs that qualify, and for context those that failed together at least twice. */
  pairs: CoFailurePair[];
  clusters: Finding[];
}

interface Failing {
  trace: Trace;
  ref: TestRef;
  criteria: string[];
  events: Set<FailedExecution>;
  builds: Set<string>;
}

/** An outage fails every test at once, and the pairs grow with the square of their number. Clusters still use them all. */
const MOST_PAIRS_SHOWN = 2000;

function windowOf(snapshot: Snapshot, rule: CoFailureRule, now: Date): [FeatureSnapshot, FailedExecution][] {
  const size = rule.cofailure_window_events;
  let earliest = now.getTime() - rule.cofailure_window_days * DAY_MS;
  let recent: [FeatureSnapshot, FailedExecution][] = [];
  const latest = (): typeof recent => recent.sort(([, a], [, b]) => b.time - a.time).slice(0, size);
  for (const feature of snapshot.features.values()) {
    for (const execution of feature.log?.content.failedExecutions ?? []) {
      if (execution.time < earliest) break;
      if (execution.time <= now.getTime()) recent.push([feature, execution]);
      if (recent.length < 2 * size) continue;
      // Once the window is full, most logs are left after their newest event.
      recent = latest();
      earliest = recent.at(-1)?.[1].time ?? earliest;
    }
  }
  return latest();
}

/** Tests that have since left their plan are of no interest. */
function failingTests(snapshot: Snapshot, window: [FeatureSnapshot, FailedExecution][]): Failing[] {
  const failing = new Map<Trace, Failing>();
  for (const [feature, execution] of window) {
    const failedIds = new Set(execution.failures.map((failure) => failure.testId));
    for (const trace of traceFeature(snapshot, feature).traces.filter(({ test }) => failedIds.has(test.testId))) {
      const record = failing.get(trace) ?? {
        trace,
        ref: refOf(trace.test),
        criteria: coveredLabels(trace),
        events: new Set(),
        builds: new Set(),
      };
      record.events.add(execution);
      // A failure with no build counts against its own test, and can be joint with no other plan.
      record.builds.add(execution.build ?? `${feature.id} ${execution.line} ${execution.timestamp}`);
      failing.set(trace, record);
    }
  }
  return [...failing.values()].sort((a, b) => compareTests(a.trace.test, b.trace.test));
}

function pairOf(a: Failing, b: Failing, rule: CoFailureRule): CoFailurePair | null {
  const unit = a.trace.test.feature === b.trace.test.feature ? "events" : "builds";
  const [ofA, ofB]: [Set<unknown>, Set<unknown>] = [a[unit], b[unit]];
  let joint = 0;
  for (const failure of ofA) if (ofB.has(failure)) joint++;
  const isQualifying = qualifies(joint, ofA.size, ofB.size, rule);
  if (!isQualifying && joint < 2) return null;
  return {
    a: a.ref,
    b: b.ref,
    unit,
    joint,
    ownA: ofA.size,
    ownB: ofB.size,
    criteriaA: a.criteria,
    criteriaB: b.criteria,
    qualifies: isQualifying,
  };
}

function clustersOf(failing: Failing[], qualifying: CoFailurePair[]): Finding[] {
  const rootOf = connect(qualifying);
  const members = groupBy(failing, ({ ref }) => rootOf(ref));
  return [...groupBy(qualifying, ({ a }) => rootOf(a))].map(([root, pairs]) => {
    const tests = members.get(root)?.map(({ trace }) => trace.test) ?? [];
    const joint = unique(pairs.map((pair) => pair.joint)).sort((a, b) => a - b);
    const times = joint.length === 1 ? joint[0] : `${joint[0]} to ${joint.at(-1)}`;
    return createFinding(
      { kind: "consolidate", pairs: pairs.slice(0, MOST_PAIRS_SHOWN) },
      tests,
      `${tests.length} tests failed together ${times} times`,
    );
  });
}

export function findCoFailures(snapshot: Snapshot, rule: CoFailureRule, now: Date): CoFailures {
  const window = windowOf(snapshot, rule, now);
  const fewestWorthShowing = Math.min(2, rule.cofailure_min_joint);
  const failing = failingTests(snapshot, window).filter(({ events }) => events.size >= fewestWorthShowing);
  const pairs = failing
    .flatMap((a, index) => failing.slice(index + 1).flatMap((b) => pairOf(a, b, rule) ?? []))
    .sort((a, b) => b.joint - a.joint || compareText(a.a.testId, b.a.testId));
  const qualifying = pairs.filter((pair) => pair.qualifies);
  const belowThreshold = pairs.filter((pair) => !pair.qualifies).slice(0, MOST_PAIRS_SHOWN);
  return {
    eventsInWindow: window.length,
    pairs: [...qualifying.slice(0, MOST_PAIRS_SHOWN), ...belowThreshold],
    clusters: clustersOf(failing, qualifying),
  };
}
