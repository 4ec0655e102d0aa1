import { type ReactNode, useState } from "react";
import type { ReviewItem } from "@/lib/services/proposals/view";
import { FormDialog } from "../review/form-dialog";
import type { Reply, Review } from "../review/use-review";
import { Callout } from "../ui/callout";
import { TextArea } from "../ui/field";
import { detailOf, planReviewOf } from "./parts";
import type { PlanDialogProps } from "./plan-dialog";
import { usePlanText } from "./plan-text";

interface TextDialogProps extends PlanDialogProps {
  line?: number;
  /** The miss that is being mended. */
  message?: string;
  /** Saves the other fields, before the text. */
  saveFirst?(): Promise<Reply>;
  children?: ReactNode;
}

const SAVED: Reply = { refusal: null, touched: [] };

export function TextDialog({ shown, line = 1, message, saveFirst, children, onClose }: TextDialogProps): ReactNode {
  const { text, editor, read } = usePlanText(shown.text, shown.path, line);
  async function save(): Promise<Reply> {
    const plan = await read();
    const reply = plan.ok ? ((await saveFirst?.()) ?? SAVED) : { ...SAVED, refusal: plan.message };
    const isNews = text !== shown.text || shown.isOvertaken;
    return reply.refusal || !isNews ? reply : shown.send({ type: "submit", text });
  }
  return (
    <FormDialog
      isWide
      title={`Edit ${shown.path}`}
      description="Saving runs the gates again. If a miss is left, that counts as a bounce."
      submit="Save and check"
      onSubmit={save}
      onClose={onClose}
    >
      {message && <Callout title={`Line ${line}`}>{message}</Callout>}
      {editor}
      {children}
    </FormDialog>
  );
}

function lineOfItem(item: ReviewItem): number | undefined {
  const detail = detailOf(item);
  const own = detail.type === "task" ? detail.task : detail.type === "question" ? detail.question : undefined;
  return (detail.misses.find(({ file }) => file === null) ?? own)?.line;
}

/** What the amend key opens: the text at the item's line, and the item's note. */
export function AmendItemDialog({
  onClose,
  ...props
}: {
  review: Review;
  item: ReviewItem;
  onClose(): void;
}): ReactNode {
  const [{ review, item }] = useState(props);
  const [note, setNote] = useState(item.note);
  return (
    <TextDialog
      shown={planReviewOf(review)}
      line={lineOfItem(item)}
      saveFirst={async () => (note === props.item.note ? SAVED : review.change([item.fingerprint], { note }))}
      onClose={onClose}
    >
      <TextArea
        label={`Note on ${item.subject}`}
        hint="Shown in the pull request."
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
    </TextDialog>
  );
}
