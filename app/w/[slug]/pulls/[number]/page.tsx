import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { AuditStatus } from "@/components/audit/pull-request-status";
import { Comments, Post } from "@/components/delivery/comments";
import { DiffView } from "@/components/diff/diff-view";
import { ActionButton } from "@/components/ui/action-button";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { SelectField } from "@/components/ui/field";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { Status } from "@/components/ui/status";
import { Code } from "@/components/ui/text";
import { VerifyLink } from "@/components/verification/verify-link";
import { plural } from "@/lib/formats/text";
import { getLocalPullRequest } from "@/lib/services/local-forge/threads";
import { closeAction, mergeAction } from "../actions";

export const metadata: Metadata = { title: "Pull request" };

const METHODS = { merge: "Merge commit", squash: "Squash" };
const CLOSING = {
  title: "Close this pull request?",
  consequence: "Its items can be proposed again. The branch stays.",
};

export default workspacePage<{ number: string }>(async ({ ctx, slug, base, params }) => {
  const pull = await getLocalPullRequest(ctx, params.number);
  const { number, state, status, auditStatus, delivery, denial } = pull;
  const isUnsafe = status?.state === "failure";
  const isHeldByAudit = auditStatus?.state === "failure";
  const turn = pull.isStacked ? "The pull request below it in the stack comes first." : null;
  const lead = (
    <>
      {plural(pull.commitSubjects.length, "commit")} from <Code>{pull.branch}</Code> into <Code>{pull.baseBranch}</Code>{" "}
      of {pull.repository}
      {pull.closedBy && `, ${state} by ${pull.closedBy}`}
    </>
  );
  const actions = (
    <>
      {pull.canVerify && (
        <VerifyLink base={base} of={{ repository: pull.repository, source: "pull_request", subject: String(number) }} />
      )}
      {delivery?.proposalNumber && (
        <ButtonLink href={`${base}/proposals/${delivery.proposalNumber}`}>
          Proposal #{delivery.proposalNumber}
        </ButtonLink>
      )}
      {delivery && state === "merged" && <ButtonLink href={`${base}/deliveries/${delivery.id}`}>Its event</ButtonLink>}
    </>
  );
  return (
    <Page
      isNarrow
      title={
        <>
          {pull.title} <span className="font-normal text-muted">#{number}</span>
        </>
      }
      badge={<Status of={state === "merged" ? "landed" : state} />}
      lead={lead}
      actions={actions}
    >
      {pull.fault && (
        <Callout tone="bad" title="The repository could not be read">
          {pull.fault}
        </Callout>
      )}
      {state === "open" && (
        <div className="space-y-3 rounded-lg border bg-panel p-4">
          {status && (
            <Callout tone={isUnsafe ? "bad" : "good"} title={isUnsafe ? "Not safe to merge" : undefined}>
              {status.description}
            </Callout>
          )}
          <AuditStatus status={auditStatus} />
          <div className="flex flex-wrap items-end justify-between gap-3">
            <ActionForm
              isInline
              submit="Merge pull request"
              action={mergeAction.bind(null, slug, number)}
              blockedBy={denial ?? (isUnsafe ? "A refusal applies to it." : isHeldByAudit ? "Its audit fails." : turn)}
            >
              <input type="hidden" name="headCommit" value={pull.headCommit} />
              <SelectField label="Method" name="method" options={METHODS} />
            </ActionForm>
            {!denial && (
              <ActionButton action={closeAction.bind(null, slug, number)} confirm={CLOSING}>
                Close pull request
              </ActionButton>
            )}
          </div>
        </div>
      )}
      <Post verb="opened this" body={pull.body} createdAt={pull.createdAt} />
      <Comments comments={pull.comments} />
      <Section title="Changed files">
        <DiffView diffs={pull.diffs} />
      </Section>
    </Page>
  );
});
