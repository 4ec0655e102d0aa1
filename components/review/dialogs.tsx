import { type ReactNode, useState } from "react";
import type { ReviewItem } from "@/lib/services/proposals/view";
import { Dialog } from "../ui/dialog";
import { TextArea } from "../ui/field";
import { Kbd } from "../ui/text";
import { FormDialog } from "./form-dialog";
import type { KindPanel } from "./kind-panel";
import type { Reply, Review } from "./use-review";

interface ReviewDialogProps {
  review: Review;
  onClose(): void;
}

interface AmendDialogProps extends ReviewDialogProps {
  item: ReviewItem;
  panel: KindPanel;
  /** With it, saving also accepts the item. */
  onAccepted?(): void;
}

export function AmendDialog({ review, item, panel, onAccepted, onClose }: AmendDialogProps): ReactNode {
  const [amendment, setAmendment] = useState(item.amendment);
  const [note, setNote] = useState(item.note);
  // The change is made against the item as it was when this opened, so that a colleague's meanwhile is not overwritten.
  const [change] = useState(() => review.change);
  const { amending } = panel;
  async function save(): Promise<Reply> {
    const decision = onAccepted && "accepted";
    const reply = await change([item.fingerprint], { amendment: amending?.tidy(amendment, item), note, decision });
    if (!reply.refusal) onAccepted?.();
    return reply;
  }
  return (
    <FormDialog
      title={`${amending ? "Amend" : "Note on"} ${item.subject}`}
      description={amending && "Saving checks the refusals again and redraws the diff."}
      submit={onAccepted ? "Save and accept" : amending ? "Save amendment" : "Save note"}
      isWide={amending?.isWide}
      onSubmit={save}
      onClose={onClose}
    >
      {amending && <amending.Fields view={review.view} item={item} value={amendment} onChange={setAmendment} />}
      <TextArea
        label="Note"
        hint="Shown in the pull request."
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
    </FormDialog>
  );
}

export function DeclineDialog({ review, onClose }: ReviewDialogProps): ReactNode {
  const [reason, setReason] = useState("");
  const { kind, task, deliveries } = review.view;
  const description =
    kind === "curation"
      ? `Nothing is delivered. Items that you did not reject return to the queue${task ? ", and the task is ready again" : ""}.`
      : "Nothing is delivered, and no test changes.";
  return (
    <FormDialog
      title="Decline this proposal?"
      description={deliveries.length > 0 ? "Its open pull requests are closed, and no more are opened." : description}
      submit="Decline"
      variant="danger"
      onSubmit={() => review.send({ type: "decline", reason })}
      onClose={onClose}
    >
      <TextArea
        label="Reason"
        hint="Optional. Kept in the activity."
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
    </FormDialog>
  );
}

const KEYS = {
  "Next item": "j",
  "Previous item": "k",
  Accept: "y",
  Reject: "n",
  "Amend, or add a note": "e",
  "Undo your last change": "u",
  "Select, to decide several at once": "x",
  "Go to the approve button": "a",
  "Search the items": "/",
  "Save a dialog": "Ctrl Enter",
  "Jump anywhere": "Ctrl K",
  "Show these keys": "?",
};

export function KeysDialog({ onClose }: Pick<ReviewDialogProps, "onClose">): ReactNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl className="gap-x-8 sm:columns-2">
        {Object.entries(KEYS).map(([action, key]) => (
          <div key={key} className="flex justify-between gap-3 py-1">
            <dt>{action}</dt>
            <dd className="text-muted">
              <Kbd>{key}</Kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
