import { Download, Play, RefreshCw, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { shortCommit } from "@/lib/formats/ids";
import type { AuditView } from "@/lib/services/audit/view";
import { ActionButton } from "../ui/action-button";
import { buttonClass } from "../ui/button";
import { Callout } from "../ui/callout";
import { Link } from "../ui/link";
import { Code } from "../ui/text";
import { Time } from "../ui/time";
import { UnderWay } from "../ui/under-way";
import { VerifyLink } from "../verification/verify-link";
import type { AuditActions } from "./actions";
import { auditPath } from "./paths";

interface HeaderProps {
  base: string;
  audit: AuditView;
  actions: AuditActions | null;
}

export function Subject({ audit }: { audit: AuditView }): ReactNode {
  const { repository, pullRequest, branch, base, head, createdBy, createdAt } = audit;
  return (
    <>
      Audit {audit.number}, of{" "}
      {pullRequest && (
        <>
          <Link className="link" href={pullRequest.url}>
            pull request #{pullRequest.number}
          </Link>{" "}
          in{" "}
        </>
      )}
      {repository} at <Code>{shortCommit(head)}</Code>
      {branch && ` on ${branch}`}
      {base && (
        <>
          , against <Code>{shortCommit(base)}</Code>
        </>
      )}
      . Started by {createdBy} <Time of={createdAt} />.
    </>
  );
}

export function AuditButtons({ base, audit, actions }: HeaderProps): ReactNode {
  const { number, judgement, runs, isActive, denials, repository, pullRequest } = audit;
  const reopens = judgement?.tasks.some(({ verdict }) => verdict === "REOPEN");
  const steering = isActive ? null : actions;
  return (
    <>
      {steering && (
        <ActionButton reportsInDialog variant="quiet" action={steering.refresh}>
          <RefreshCw /> Read again
        </ActionButton>
      )}
      {actions && pullRequest && (
        <VerifyLink
          variant="quiet"
          base={base}
          of={{ repository, source: "pull_request", subject: String(pullRequest.number) }}
        />
      )}
      {judgement && (
        <a download href={`${auditPath(base, number)}/report`} className={buttonClass("quiet")}>
          <Download /> Report
        </a>
      )}
      {steering && judgement && !denials.checks && (
        <ActionButton reportsInDialog variant={runs || reopens ? "secondary" : "primary"} action={steering.runChecks}>
          <Play /> {runs ? "Run the checks again" : "Run the checks"}
        </ActionButton>
      )}
      {steering && reopens && (
        <ActionButton reportsInDialog variant="primary" action={steering.proposeReopening}>
          <Undo2 /> Propose reopening
        </ActionButton>
      )}
    </>
  );
}

/** Work that is under way, or that stopped, and whatever else keeps the audit from being whole. */
export function AuditNotices({ audit, actions }: HeaderProps): ReactNode {
  const { status, step, isActive, progress, error, reportError, head, judgement, runs, denials } = audit;
  const cancel = actions && <ActionButton action={actions.cancel}>Cancel</ActionButton>;
  return (
    <>
      {isActive && <UnderWay progress={progress}>{cancel}</UnderWay>}
      {status === "needs_approval" && (
        <Callout tone="warn" role="status" title="Its checks need an admin's approval">
          <p>The commit is on no branch, so it may come from a fork. Read it before its code runs on the server.</p>
          {actions && (
            <div className="flex flex-wrap gap-2">
              <ActionButton action={actions.approveChecks.bind(null, head)} blockedBy={denials.approve}>
                Approve this run
              </ActionButton>
              {cancel}
            </div>
          )}
        </Callout>
      )}
      {status === "failed" && (
        <Callout
          tone="bad"
          role="status"
          title={step === "checks" ? "The checks could not run" : "The commits could not be read"}
        >
          <p>{error}</p>
          {actions && <p>Once that is mended, {step === "checks" ? "run the checks" : "read it"} again.</p>}
        </Callout>
      )}
      {status === "cancelled" && !judgement && <Callout>It was cancelled before it had read its commits.</Callout>}
      {reportError && (
        <Callout tone="warn" title="The pull request does not show this yet">
          {reportError}
        </Callout>
      )}
      {actions && denials.checks && !runs && !!judgement?.tasks.length && (
        <Callout title="No task can pass until its checks have run">{denials.checks}</Callout>
      )}
    </>
  );
}
