import type { ReactNode } from "react";
import type { CuratedPayload } from "@/lib/formats/events";
import { Facts } from "../ui/section";
import { Code, Json } from "../ui/text";

export interface CuratedEvent {
  correlation_id: string | null;
  event_type: string;
  payload: CuratedPayload;
}

export function EventSummary({ event }: { event: CuratedEvent }): ReactNode {
  const {
    scope,
    affected_test_ids: tests,
    affected_feature_correlation_ids: features,
    refused_candidates: refused,
  } = event.payload;
  return (
    <div className="space-y-3 rounded-lg border p-4">
      <Facts
        of={{
          Type: <Code>{event.event_type}</Code>,
          Task: event.correlation_id,
          Scope: <Code>{scope}</Code>,
          "Affected tests": <Code>{tests.join(", ")}</Code>,
          "Affected features": features.join(", "),
          "Refused tests": refused ? <Code>{refused.map(({ test_id }) => test_id).join(", ")}</Code> : "None",
        }}
      />
      <details className="space-y-2">
        <summary className="w-fit text-muted hover:text-ink">As JSON</summary>
        <Json value={event} />
      </details>
    </div>
  );
}
