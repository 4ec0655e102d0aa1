import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Checks } from "@/components/delivery/checks";
import { EventSummary } from "@/components/delivery/event-summary";
import { OperationSteps } from "@/components/delivery/operation-steps";
import { PlainReason } from "@/components/review/plain-reason";
import { ActionButton } from "@/components/ui/action-button";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Page } from "@/components/ui/page";
import { Facts, Section } from "@/components/ui/section";
import { Status } from "@/components/ui/status";
import { Code } from "@/components/ui/text";
import { shortCommit } from "@/lib/formats/ids";
import { getDelivery } from "@/lib/services/delivery/read";
import { retryAction } from "../../actions";
import { emitAction, setAsideAction } from "../actions";

export const metadata: Metadata = { title: "Delivery" };

export default workspacePage<{ id: string }>(async ({ ctx, slug, base, params }) => {
  const {
    id,
    number,
    title,
    url,
    branch,
    state,
    objection,
    mergeCommit,
    preview,
    event,
    eventPlace,
    operation,
    proposalNumber,
    denial,
  } = await getDelivery(ctx, params.id);
  const merged = preview && "checks" in preview ? preview : null;
  const shownEvent = event ?? merged?.event;
  const actions = (
    <>
      {proposalNumber && (
        <ButtonLink href={`${base}/proposals/${proposalNumber}`}>Proposal #{proposalNumber}</ButtonLink>
      )}
      <ButtonLink variant={state === "open" ? "primary" : "secondary"} href={`${base}/deliveries/${id}/pull-request`}>
        Go to pull request
      </ButtonLink>
    </>
  );
  return (
    <Page
      isNarrow
      parent={{ label: "Deliveries", href: `${base}/deliveries` }}
      title={`Pull request #${number}`}
      badge={<Status of={state} />}
      lead={title}
      actions={actions}
    >
      <Facts
        of={{
          Branch: <Code>{branch}</Code>,
          "Merge commit": mergeCommit && <Code>{shortCommit(mergeCommit)}</Code>,
          "Event recorded in": eventPlace,
        }}
      />
      {objection && (
        <Callout tone="bad" title={state === "open" ? "Not safe to merge" : "Merged in spite of a refusal"}>
          <p className="whitespace-pre-line">
            <PlainReason text={objection} />
          </p>
        </Callout>
      )}
      {state === "open" && (
        <Callout>Once the pull request is merged, its event can be previewed and fired here.</Callout>
      )}
      {state === "closed" && (
        <Callout>It was closed without being merged, so it has no event. Its items can be proposed again.</Callout>
      )}
      {preview && "error" in preview && (
        <Callout tone="bad" title="The merge could not be checked">
          {preview.error}
        </Callout>
      )}
      {merged && (
        <Section title="Checks">
          <Checks checks={merged.checks} />
        </Section>
      )}
      {state === "merged" && merged && !merged.event && (
        <ActionButton action={setAsideAction.bind(null, slug, id)} blockedBy={denial}>
          Finish with no event
        </ActionButton>
      )}
      {!!merged?.departures.length && (
        <Callout tone="warn" title="What merged differs from what was approved">
          {merged.departures.map((departure) => (
            <p key={departure}>{departure}</p>
          ))}
          <p>The event describes what merged.</p>
        </Callout>
      )}
      {!!shownEvent && (
        <Section title={event ? "The event" : "The event to record"}>
          <EventSummary event={shownEvent} />
          {operation && operation.status !== "done" && !event ? (
            <OperationSteps
              operation={operation}
              retry={retryAction.bind(null, slug, operation.id)}
              retryBlockedBy={denial}
            />
          ) : (
            <ActionButton
              variant={event ? "secondary" : "primary"}
              action={emitAction.bind(null, slug, url)}
              blockedBy={denial}
            >
              {event ? "Fire it again" : "Fire the event"}
            </ActionButton>
          )}
        </Section>
      )}
    </Page>
  );
});
