import type { ReactNode } from "react";
import { STATUS_LABELS, type Status } from "@/lib/engines/harness/apply/run";
import { REVIEWABLE_STATES } from "@/lib/engines/review/proposal";
import type { HarnessOverview } from "@/lib/services/harness/evidence";
import type { ReviewView } from "@/lib/services/proposals/view";
import { Advice } from "../../ui/advice";
import { Badge, type Tone } from "../../ui/badge";
import { ButtonLink } from "../../ui/button";
import { Section } from "../../ui/section";

export const STATUS_TONES: Record<Status, Tone> = {
  CHANGED_PASS: "good",
  COMPLETE_NO_SAFE_CHANGE: "neutral",
  COMPLETE_PRODUCTION_BUG_EXPOSED: "bad",
  VALIDATION_FAILED_AFTER_REPAIR: "bad",
  COMPLETE_ERROR: "bad",
  COMPLETE_BLOCKED: "warn",
};

export const handoffPath = (base: string, number: number): string => `${base}/proposals/${number}/handoff`;

export function StatusBadge({ status }: { status: Status | null }): ReactNode {
  return status && <Badge tone={STATUS_TONES[status]}>{STATUS_LABELS[status]}</Badge>;
}

/** For the review screen's side panel. */
export function HandoffLink({ base, view }: { base: string; view: ReviewView }): ReactNode {
  const { status, outcome } = (view.overview as HarnessOverview).handoff;
  if (view.state === "draft" || REVIEWABLE_STATES.includes(view.state)) return null;
  const isAsking = status === "COMPLETE_BLOCKED" && view.state === "applying";
  return (
    <Section
      title="Handoff"
      lead={
        view.state === "applying" && (
          <span className="wrap-anywhere">
            <Advice text={outcome} />
          </span>
        )
      }
      action={<StatusBadge status={status} />}
    >
      <ButtonLink variant={isAsking ? "primary" : "secondary"} className="w-full" href={handoffPath(base, view.number)}>
        {isAsking ? "Answer the question" : status ? "Open the handoff" : "Follow the run"}
      </ButtonLink>
    </Section>
  );
}
