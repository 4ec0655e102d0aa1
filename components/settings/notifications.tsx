import type { ReactNode } from "react";
import { plural, shorten } from "@/lib/formats/text";
import type { NotificationStatus } from "@/lib/services/notifications/attempt";
import type { EndpointFormat, EndpointRow } from "@/lib/services/notifications/endpoints";
import type { Topic } from "@/lib/services/notifications/outbox";
import type { SendRow } from "@/lib/services/notifications/sends";
import { Badge, type Tone } from "../ui/badge";
import { Choice, Fieldset, TextField } from "../ui/field";
import { Aside } from "../ui/text";
import { Time } from "../ui/time";

interface Option {
  label: string;
  hint: string;
}

const FORMATS: Record<EndpointFormat, Option> = {
  slack: { label: "Slack", hint: "For a channel's incoming webhook" },
  json: { label: "Signed JSON", hint: "For your own service. Any Standard Webhooks library can verify it." },
};

const TOPICS: Record<Topic, Option> = {
  decisions: {
    label: "Decisions",
    hint: "A proposal is ready for review, went stale, waits for a second approver, needs input or failed",
  },
  digest: { label: "Weekly digest", hint: "What waits and what changed, on Mondays at 09:00 UTC" },
  events: { label: "Events", hint: "Every event that Winnow records" },
};

const STATUSES: Record<NotificationStatus, { label: string; tone: Tone }> = {
  queued: { label: "Queued", tone: "neutral" },
  sending: { label: "Sending", tone: "accent" },
  sent: { label: "Sent", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
};

export function EndpointFields(): ReactNode {
  return (
    <>
      <TextField
        label="URL"
        name="url"
        type="url"
        placeholder="https://hooks.slack.com/services/…"
        hint="It is stored encrypted, and only its host is shown again."
        autoComplete="off"
        required
      />
      <Fieldset legend="Format">
        {Object.entries(FORMATS).map(([format, option]) => (
          <Choice
            key={format}
            type="radio"
            name="format"
            value={format}
            defaultChecked={format === "slack"}
            {...option}
          />
        ))}
      </Fieldset>
      <Fieldset legend="Topics">
        {Object.entries(TOPICS).map(([topic, option]) => (
          <Choice
            key={topic}
            type="checkbox"
            name="topics"
            value={topic}
            defaultChecked={topic !== "events"}
            {...option}
          />
        ))}
      </Fieldset>
    </>
  );
}

export function EndpointSummary({ host, format, topics, isPaused, createdBy, createdAt }: EndpointRow): ReactNode {
  return (
    <>
      <span className="flex flex-wrap gap-1.5 font-medium">
        {host} <Badge>{FORMATS[format].label}</Badge> {isPaused && <Badge tone="warn">Paused</Badge>}
      </span>
      <Aside>
        {topics.map((topic) => TOPICS[topic].label).join(" · ")}. Added by {createdBy} <Time of={createdAt} />.
      </Aside>
    </>
  );
}

export function SendSummary({
  host,
  type,
  summary,
  status,
  attempts,
  error,
  createdAt,
  nextAttemptAt,
}: SendRow): ReactNode {
  return (
    <>
      <p>
        <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge> {shorten(summary, 200)}
      </p>
      {error && <p className="text-bad">{error}</p>}
      <Aside>
        <span className="font-mono">{type}</span> to {host}, <Time of={createdAt} />.
        {attempts > 1 && ` ${plural(attempts, "attempt")}.`}
        {nextAttemptAt && (
          <>
            {" "}
            Next attempt{" "}
            {nextAttemptAt.getTime() - Date.now() > 60_000 ? <Time of={nextAttemptAt} /> : "within a minute"}.
          </>
        )}
      </Aside>
    </>
  );
}
