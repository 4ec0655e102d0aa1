import { diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";

const MOST_EDITS = 300;
const MARKS = {
  added: "bg-good-mark",
  removed: "bg-bad-mark",
  different: "bg-warn-soft underline decoration-warn/60 underline-offset-2",
};

/** Shows a text with the words that the other one lacks marked. */
export function MarkedText({
  text,
  against,
  as,
}: {
  text: string;
  against?: string;
  as: keyof typeof MARKS;
}): ReactNode {
  const parts = against === undefined ? undefined : diffWordsWithSpace(against, text, { maxEditLength: MOST_EDITS });
  if (!parts) return text;
  let offset = 0;
  return parts
    .filter(({ removed }) => !removed)
    .map(({ value, added }) => {
      offset += value.length;
      return added ? (
        <mark key={offset} className={`rounded-xs text-ink ${MARKS[as]}`}>
          {value}
        </mark>
      ) : (
        value
      );
    });
}
