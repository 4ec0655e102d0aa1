import type { ReactNode } from "react";
import { findOpenRegression } from "@/lib/formats/open-regression";
import { Time } from "../ui/time";

/** A text, with each open regression that it quotes from the event log put in plain words. */
export function PlainReason({ text }: { text: string }): ReactNode {
  const open = findOpenRegression(text);
  if (!open) return text;
  return (
    <>
      {open.before}
      {open.before ? "a" : "A"} regression filed <Time of={open.filedAt} /> on {open.task} is still open
      <PlainReason text={open.after} />
    </>
  );
}
