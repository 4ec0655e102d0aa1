import { type ReactNode, type Ref, useState } from "react";
import { plural } from "@/lib/formats/text";
import type { ReviewView } from "@/lib/services/proposals/view";
import { Button } from "../ui/button";
import { Callout } from "../ui/callout";
import { Code } from "../ui/text";
import type { Review, ReviewCommand } from "./use-review";

function promiseOf({ diffs, approvedBy, approvalsNeeded, branch, task }: ReviewView): {
  label: string;
  consequence: ReactNode;
} {
  if (approvedBy.length + 1 < approvalsNeeded) {
    return {
      label: "Approve, first of two",
      consequence: "Nothing is delivered until a second person approves this same revision.",
    };
  }
  if (diffs.length === 0) {
    return {
      label: "Approve with no change",
      consequence: `There will be no branch or pull request.${task ? " The task is handed over with the counts and each refusal." : ""}`,
    };
  }
  return {
    label: "Approve and open pull request",
    consequence: (
      <>
        Winnow checks the latest logs, pushes <Code>{branch}</Code> and opens a pull request. It never merges.
      </>
    ),
  };
}

export function Approval({ review, buttonRef }: { review: Review; buttonRef: Ref<HTMLButtonElement> }): ReactNode {
  const { view, isSaving } = review;
  const [refusal, setRefusal] = useState<{ revision: number; text: string | null } | null>(null);
  const { label, consequence } = promiseOf(view);
  const send = async (command: ReviewCommand): Promise<void> =>
    setRefusal({ revision: view.revision, text: (await review.send(command)).refusal });
  const isBlocked = !!view.blocker || isSaving;

  return (
    <div className="space-y-2">
      {view.size.isTooLarge && (
        <Callout tone="warn" title="This is a large pull request">
          <p>
            {plural(view.size.lines, "changed line")} in {plural(view.size.files, "file")}. A smaller pass is easier to
            review, and the rest waits for the next.
          </p>
          {!view.denial && <Button onClick={() => send({ type: "shrink" })}>Make it smaller</Button>}
        </Callout>
      )}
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
        {view.blocker?.message ?? consequence}
      </p>
      {refusal?.text && view.revision <= refusal.revision + 1 && (
        <Callout tone="bad" role="alert">
          {refusal.text}
        </Callout>
      )}
    </div>
  );
}
