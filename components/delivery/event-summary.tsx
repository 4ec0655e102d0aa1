import type { ReactNode } from "react";
import { unique } from "@/lib/engines/collections";
import type { MergeEvent } from "@/lib/formats/merged-event";
import { AsJson } from "../ui/data";
import { Facts } from "../ui/section";
import { Code } from "../ui/text";

const listOf = (names: string[] = []): ReactNode => (names.length > 0 ? <Code>{names.join(", ")}</Code> : "None");

/** The names of tests in code can hold commas. */
function linesOf(names: string[]): ReactNode {
  if (names.length === 0) return "None";
  return unique(names).map((name) => (
    <p key={name}>
      <Code>{name}</Code>
    </p>
  ));
}

function factsOf(event: MergeEvent): Record<string, ReactNode> {
  if (event.event_type !== "regression_suite_curated") {
    const { affected_tests: tests, refused } = event.payload;
    return { "Affected tests": linesOf(tests), "Refused tests": linesOf(refused.map(({ test }) => test)) };
  }
  const { payload } = event;
  return {
    Task: event.correlation_id,
    Scope: <Code>{payload.scope}</Code>,
    "Affected tests": listOf(payload.affected_test_ids),
    "Affected features": payload.affected_feature_correlation_ids.join(", "),
    "Refused tests": listOf(payload.refused_candidates?.map(({ test_id }) => test_id)),
  };
}

export function EventSummary({ event }: { event: MergeEvent }): ReactNode {
  return (
    <div className="space-y-3 rounded-lg border p-4">
      <Facts of={{ Type: <Code>{event.event_type}</Code>, ...factsOf(event) }} />
      <AsJson value={event} />
    </div>
  );
}
