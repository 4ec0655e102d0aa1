import { diffArrays } from "diff";
import type { ReactNode } from "react";

const MOST_EDITS = 300;
const MARKS = {
  added: "bg-good-mark",
  removed: "bg-bad-mark",
  different: "bg-warn-soft underline decoration-warn/40 underline-offset-2",
};

// A word takes its trailing space along, so that a changed phrase gets one mark and not one a word.
const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_-]+\s*|\S\s*|\s+/gu) ?? [];
const comparator = (left: string, right: string): boolean => left.trim() === right.trim();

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
  const parts =
    against === undefined
      ? undefined
      : diffArrays(wordsOf(against), wordsOf(text), { comparator, maxEditLength: MOST_EDITS });
  if (!parts) return text;
  let offset = 0;
  return parts
    .filter(({ removed }) => !removed)
    .flatMap(({ value, added }) => {
      const phrase = value.join("");
      offset += phrase.length;
      if (!added) return phrase;
      const marked = phrase.trimEnd();
      return [
        <mark key={offset} className={`rounded-xs text-ink ${MARKS[as]}`}>
          {marked}
        </mark>,
        phrase.slice(marked.length),
      ];
    });
}
