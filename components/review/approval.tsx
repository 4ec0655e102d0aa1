import { type ReactNode, type Ref, useState } from "react";
import type { ReviewView } from "@/lib/services/proposals/view";
import { Button } from "../ui/button";
import { Callout } from "../ui/callout";
import { Code } from "../ui/text";
import { LargeChange } from "./large-change";
import type { Review, ReviewCommand } from "./use-review";

function promiseOf(view: ReviewView): { label: string; consequence: ReactNode } {
  const { diffs, approvedBy, approvalsNeeded, branch, task, stack, items, isValidatedFirst } = view;
  const runsTests = isValidatedFirst && !view.commandsBlock;
  if (approvedBy.length + 1 < approvalsNeeded) {
    return {
      label: "Approve, first of two",
      consequence: "Nothing is delivered until a second person approves this same revision.",
    };
  }
  if (diffs.length === 0 && !(isValidatedFirst && items.some(({ state }) => state === "accepted"))) {
    return {
      label: "Approve with no change",
      consequence: `${runsTests ? "The tests are still run. " : ""}There will be no branch or pull request.${task ? " The task is handed over with the counts and each refusal." : ""}`,
    };
  }
  if (!view.canPush) {
    return {
      label: runsTests ? "Approve and run the tests" : "Approve",
      consequence: `Winnow ${runsTests ? "runs the tests, then " : ""}tries to push. If that is refused, the patch stays here.`,
    };
  }
  if (stack?.isChosen && stack.layers.length > 0) {
    return {
      label: `Approve and open ${stack.layers.length} pull requests`,
      consequence:
        "Winnow checks the latest commits, and opens each pull request on top of the one before. It never merges.",
    };
  }
  return {
    label: "Approve and open pull request",
    consequence: (
      <>
        Winnow checks the latest commits, {runsTests && "runs the tests, "}pushes <Code>{branch}</Code>
        {view.commandsBlock && ", waits for CI"} and opens a pull request. It never merges.
      </>
    ),
  };
}

interface ApprovalProps {
  review: Review;
  buttonRef: Ref<HTMLButtonElement>;
  /** The other warnings, then the effect: the pinned button may cover what comes last. */
  summary: ReactNode;
  /** The other way to take the change. */
  children: ReactNode;
}

/** In a panel that scrolls, the button stays in sight. */
export function Approval({ review, buttonRef, summary, children }: ApprovalProps): ReactNode {
  const { view, isSaving } = review;
  const [refusal, setRefusal] = useState<{ revision: number; text: string | null } | null>(null);
  const { label, consequence } = promiseOf(view);
  const send = async (command: ReviewCommand): Promise<void> =>
    setRefusal({ revision: view.revision, text: (await review.send(command)).refusal });
  // The callout above has already said what stands in a stack's way.
  const hindrance = view.stack && view.blocker?.code === "too_large" ? "Settle its size first." : view.blocker?.message;
  const isBlocked = !!view.blocker || isSaving;

  return (
    <>
      {view.size.isTooLarge && <LargeChange view={view} send={send} />}
      {summary}
      <div className="-mx-4 mb-0 space-y-2 border-t bg-panel p-4 pb-2 xl:sticky xl:-bottom-4">
        {/* Not `disabled`, so that the keyboard can reach it and hear why it is blocked. */}
        <Button
          ref={buttonRef}
          variant="primary"
          className="w-full aria-disabled:cursor-not-allowed aria-disabled:opacity-50"
          aria-disabled={isBlocked}
          aria-describedby="approval-note"
          onClick={() => isBlocked || send({ type: "approve", revision: view.revision })}
        >
          {view.blocker?.code === "undecided" && view.diffs.length === 0 ? "Approve" : label}
        </Button>
        <p id="approval-note" className="text-muted text-xs leading-5">
          {hindrance ?? consequence}
        </p>
        {refusal?.text && view.revision <= refusal.revision + 1 && (
          <Callout tone="bad" role="alert">
            {refusal.text}
          </Callout>
        )}
        {children}
      </div>
    </>
  );
}
