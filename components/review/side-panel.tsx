import { Download } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { unique } from "@/lib/engines/collections";
import { REVIEWABLE_STATES } from "@/lib/engines/review/proposal";
import { shortCommit } from "@/lib/formats/ids";
import type { IssueLink } from "@/lib/services/workspaces/issue-link";
import { OperationSteps } from "../delivery/operation-steps";
import { Button, buttonClass } from "../ui/button";
import { Callout } from "../ui/callout";
import { Link } from "../ui/link";
import { Facts, Section } from "../ui/section";
import { Code } from "../ui/text";
import type { ActionResult } from "../ui/use-action";
import { VerifyLink } from "../verification/verify-link";
import { Approval } from "./approval";
import { Backtest, BacktestWarning } from "./backtest";
import { DeliveryLinks } from "./delivery-links";
import { Effect } from "./effect";
import { PlainReason } from "./plain-reason";
import { Readiness } from "./readiness";
import type { Review } from "./use-review";

export interface SidePanelProps {
  base: string;
  review: Review;
  issue: IssueLink | null;
  approveButton: Ref<HTMLButtonElement>;
  retry(operationId: string): Promise<ActionResult>;
  /** The draft has stopped at a question, which is shown elsewhere and is no failure. */
  isAsking: boolean;
  onDecline(): void;
  /** What the proposal's kind adds under the effect. */
  children: ReactNode;
}

export function SidePanel({
  base,
  review,
  issue,
  approveButton,
  retry,
  isAsking,
  onDecline,
  children,
}: SidePanelProps): ReactNode {
  const { view } = review;
  const { operation, stateReason, state } = view;
  const isOpen = REVIEWABLE_STATES.includes(state);
  const isStuck = operation?.status === "failed" || operation?.status === "waiting";
  const showsSteps =
    operation && operation.status !== "superseded" && (isStuck || operation.type === "deliver" || state === "draft");
  const isVerifiable = !("specs" in view.base) && view.deliveries.some((delivery) => delivery.state !== "closed");
  const owners = unique(
    view.items.flatMap((item) => (item.state === "accepted" || item.state === "undecided" ? item.owners : [])),
  );
  const commits = Object.entries(view.base).map(([role, commit]) => (
    <p key={role}>
      {role} <Code>{shortCommit(commit)}</Code>
    </p>
  ));
  const patch = view.diffs.length > 0 && view.deliveries.length === 0 && (
    <a className={buttonClass("secondary", "w-full")} href={`${base}/proposals/${view.number}/patch`} download>
      <Download aria-hidden /> Download the patch
    </a>
  );
  const summary = (
    <>
      {isOpen && <Readiness view={view} />}
      {view.backtest && <BacktestWarning result={view.backtest} />}
      {isOpen && view.notes.map((note) => <Callout key={note}>{note}</Callout>)}
      {view.effect.length > 0 && <Effect view={view} />}
      {children}
      {view.backtest && <Backtest base={base} result={view.backtest} />}
    </>
  );

  return (
    <aside
      aria-label="Approval"
      className="space-y-5 border-t bg-panel p-4 lg:max-xl:col-span-2 xl:scroll-pb-56 xl:overflow-y-auto xl:border-t-0 xl:border-l"
    >
      {stateReason && stateReason !== operation?.error && (
        <Callout
          tone={isOpen ? "warn" : "neutral"}
          title={state === "stale" ? "Nothing was pushed" : undefined}
          role="status"
        >
          <p>
            <PlainReason text={stateReason} />
          </p>
        </Callout>
      )}
      {isOpen ? (
        <Approval review={review} buttonRef={approveButton} summary={summary}>
          {patch}
        </Approval>
      ) : (
        summary
      )}
      {showsSteps && !isAsking && (
        <Section title={operation.type === "deliver" ? "Delivery" : "Progress"}>
          <OperationSteps operation={operation} retry={() => retry(operation.id)} retryBlockedBy={view.denial} />
        </Section>
      )}
      <DeliveryLinks base={base} deliveries={view.deliveries} />
      {!isOpen && patch}
      {isVerifiable && !view.denial && (
        <VerifyLink className="w-full" base={base} of={{ source: "proposal", subject: String(view.number) }} />
      )}
      {view.canDecline && !view.denial && (
        <Button className="w-full" onClick={onDecline}>
          {state === "draft" ? "Cancel this draft" : "Decline"}
        </Button>
      )}
      <div className="border-t pt-4 text-xs">
        <Facts
          of={{
            Revision: view.revision,
            Base: commits.length > 0 ? commits : null,
            Issue: issue && (
              <Link className="link" href={issue.href}>
                {issue.name}
              </Link>
            ),
            "Code owners": owners.join(", ") || null,
            "Started by": view.createdBy,
            "Approved by": view.approvedBy.join(", ") || null,
            Record: (
              <Link className="link" href={`${base}/activity?proposal=${view.number}`}>
                Activity
              </Link>
            ),
          }}
        />
      </div>
    </aside>
  );
}
