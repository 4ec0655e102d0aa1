import type { ReactNode } from "react";
import { denial } from "@/lib/engines/review/permissions";
import { shortCommit } from "@/lib/formats/ids";
import type { WorkspaceContext } from "@/lib/services/context";
import type { DiagnosisView } from "@/lib/services/diagnosis/view";
import { ActionButton } from "../ui/action-button";
import { Callout } from "../ui/callout";
import { Link } from "../ui/link";
import { Spinner } from "../ui/spinner";
import { Code } from "../ui/text";
import { Time } from "../ui/time";
import type { DiagnosisActions } from "./actions";
import { BisectionResult } from "./bisection";
import { attemptPath, diagnosisPath } from "./outcomes";
import { Phases } from "./phases";

interface CardProps {
  ctx: WorkspaceContext;
  base: string;
  diagnosis: DiagnosisView;
  actions: DiagnosisActions;
  isOnOwnPage?: boolean;
}

function Approval({ ctx, diagnosis: { id, attempts }, actions }: CardProps): ReactNode {
  return (
    <Callout tone="warn" role="status" title="This run needs an admin's approval">
      <p>
        The commit is on no branch of the repository, so it may come from a fork. Read it before you let its code run on
        the server.
      </p>
      <div className="flex flex-wrap gap-2">
        <ActionButton action={actions.approve(id)} blockedBy={denial(ctx.grant, "administer")}>
          Approve this run
        </ActionButton>
        {attempts.length === 0 && !denial(ctx.grant, "review") && (
          <ActionButton action={actions.moveToDefaultBranch(id)}>Use the default branch</ActionButton>
        )}
      </div>
    </Callout>
  );
}

function State(props: CardProps): ReactNode {
  const { status, progress, error, attempts, finding, bisection } = props.diagnosis;
  const last = attempts.at(-1);
  const what = bisection ? "bisection" : "diagnosis";
  return (
    <>
      {finding && <p className="font-medium">{finding.text}</p>}
      {(status === "queued" || status === "running") && (
        <p role="status" className="flex items-center gap-2">
          <Spinner /> {progress ?? "Waiting to start"}
        </p>
      )}
      {status === "needs_approval" && <Approval {...props} />}
      {status === "cancelled" && <p>The {what} was cancelled.</p>}
      {status === "failed" && (
        <Callout tone="bad" role="status" title={`The ${what} failed`}>
          <p>{error}</p>
          {last && (
            <Link className="link" href={attemptPath(props.base, last)}>
              See the last log
            </Link>
          )}
        </Callout>
      )}
    </>
  );
}

export function DiagnosisCard(props: CardProps): ReactNode {
  const { ctx, base, diagnosis, actions, isOnOwnPage } = props;
  const { id, commit, flakedIn, runner, createdBy, createdAt, isActive, attempts, bisection, canBisect } = diagnosis;
  const maySteer = !denial(ctx.grant, "review");
  const run = (
    <Link className="link" href={`${base}/runs/${flakedIn}`}>
      run #{flakedIn}
    </Link>
  );
  return (
    <div className="divide-y rounded-lg border">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2 p-3">
        <div className="min-w-0 flex-1 basis-64 space-y-1.5">
          <State {...props} />
          <p className="wrap-anywhere text-muted text-xs">
            Started by {createdBy} <Time of={createdAt} />
            {runner && `, with ${runner.name}`}
            {commit && (
              <>
                , on <Code>{shortCommit(commit)}</Code>,{" "}
                {flakedIn ? <>where it flaked in {run}</> : "the default branch's head"}
              </>
            )}
            .{" "}
            {!isOnOwnPage && attempts.length > 0 && (
              <Link className="link" href={diagnosisPath(base, id)}>
                Commands and logs
              </Link>
            )}
          </p>
        </div>
        {maySteer && isActive && <ActionButton action={actions.cancel(id)}>Cancel</ActionButton>}
        {maySteer && canBisect && (
          <ActionButton action={actions.bisect(id)}>{bisection ? "Go on bisecting" : "Find the commit"}</ActionButton>
        )}
      </div>
      <Phases base={base} diagnosis={diagnosis} />
      {bisection?.result && <BisectionResult result={bisection.result} />}
    </div>
  );
}
