import { Download, Pencil, RefreshCw, Send } from "lucide-react";
import type { ReactNode } from "react";
import { isFinished } from "@/lib/engines/verification/machine";
import { shortCommit } from "@/lib/formats/ids";
import type { VerificationRow } from "@/lib/services/verification/view-types";
import { ActionButton } from "../ui/action-button";
import { ButtonLink, buttonClass } from "../ui/button";
import { Link } from "../ui/link";
import { Code } from "../ui/text";
import { Time } from "../ui/time";
import type { Steering } from "./actions";
import { AddProbe } from "./add-probe";
import { cyclePath, verifyPath } from "./paths";

const hasEnded = ({ status }: VerificationRow): boolean => ["done", "failed", "cancelled"].includes(status);

export function Subject({ base, cycle }: Steering): ReactNode {
  const { number, repository, head, pullRequest, proposalNumber, createdBy, createdAt, postedAt } = cycle;
  return (
    <>
      Verification {number}, of {repository} at <Code>{shortCommit(head)}</Code>
      {proposalNumber && (
        <>
          , from{" "}
          <Link className="link" href={`${base}/proposals/${proposalNumber}`}>
            proposal #{proposalNumber}
          </Link>
        </>
      )}
      {pullRequest && (
        <>
          , in{" "}
          <Link className="link" href={pullRequest.url}>
            pull request #{pullRequest.number}
          </Link>
        </>
      )}
      . Started by {createdBy} <Time of={createdAt} />.
      {postedAt && (
        <>
          {" "}
          Its report was posted <Time of={postedAt} />.
        </>
      )}
    </>
  );
}

export function CycleButtons({ base, cycle, actions }: Steering): ReactNode {
  const { number, state, verdict, pullRequest, postedAt, waitingFor } = cycle;
  const isOver = hasEnded(cycle);
  return (
    <>
      {actions && state && (isOver || waitingFor === "fix") && (
        <AddProbe model={state.request.scenarios[0]} hasEnded={isOver} add={actions.addProbes} />
      )}
      {actions && isOver && (
        <ButtonLink variant="quiet" href={verifyPath(base, { from: String(number) })}>
          <Pencil /> Edit the request
        </ButtonLink>
      )}
      {state && isFinished(state) && (
        <a download href={`${cyclePath(base, number)}/report`} className={buttonClass("quiet")}>
          <Download /> Report
        </a>
      )}
      {actions && isOver && (
        <ActionButton reportsInDialog action={actions.runAgain}>
          <RefreshCw /> Verify again
        </ActionButton>
      )}
      {actions && verdict && pullRequest && !postedAt && (
        <ActionButton reportsInDialog variant="primary" action={actions.post}>
          <Send /> Post to #{pullRequest.number}
        </ActionButton>
      )}
    </>
  );
}
