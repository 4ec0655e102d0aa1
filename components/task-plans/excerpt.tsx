import { clsx } from "clsx";
import type { ReactNode } from "react";
import { shorten } from "@/lib/formats/text";

const LINES_AROUND = 1;
/** JSON may be all on one line. */
const LONGEST_LINE = 400;

/** A line of a file between its neighbours, less the indentation that they share. */
export function Excerpt({ text, line }: { text: string; line: number }): ReactNode {
  const first = Math.max(1, line - LINES_AROUND);
  const lines = text
    .trimEnd()
    .split(/\r?\n/, line + LINES_AROUND)
    .slice(first - 1);
  if (lines.length === 0) return null;
  const indent = Math.min(...lines.map((own) => own.search(/\S/)).filter((depth) => depth >= 0));
  return (
    <div className="overflow-hidden rounded-md border bg-panel py-1 font-mono text-xs leading-5">
      {lines.map((own, index) => {
        const number = first + index;
        return (
          <div
            key={number}
            aria-current={number === line || undefined}
            className={clsx(
              "grid grid-cols-[2.5rem_minmax(0,1fr)] gap-3 border-l-2 pr-2",
              number === line ? "border-bad-solid bg-bad-soft" : "border-transparent text-muted",
            )}
          >
            <span className="select-none text-right text-muted">{number}</span>
            <span
              className={
                number === line ? "wrap-anywhere whitespace-pre-wrap" : "overflow-hidden text-ellipsis whitespace-pre"
              }
            >
              {shorten(own.slice(indent, indent + 2 * LONGEST_LINE), LONGEST_LINE)}
            </span>
          </div>
        );
      })}
    </div>
  );
}
