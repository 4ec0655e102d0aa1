import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Outcome } from "@/lib/formats/reports/report";
import { plural } from "@/lib/formats/text";
import type { StripMark } from "@/lib/services/results/test-rows";

/** Each outcome has its own height as well as its colour. */
export const MARKS: Record<Outcome, [label: string, look: string]> = {
  passed: ["passed", "h-1.5 bg-good/45"],
  flaky: ["passed on a retry", "h-3 bg-warn-solid"],
  failed: ["failed", "h-4 bg-bad-solid"],
  skipped: ["skipped", "h-0.5 bg-muted"],
};

/** A test's results, oldest first. With `base`, each leads to its run. */
export function Strip({ marks, base }: { marks: StripMark[]; base?: string }): ReactNode {
  const counts = Object.entries(MARKS).flatMap(([outcome, [label]]) => {
    const count = marks.filter((mark) => mark.outcome === outcome).length;
    return count > 0 ? `${count} ${label}` : [];
  });
  const summary = `The last ${plural(marks.length, "run")}: ${counts.join(", ")}`;
  if (!base) {
    return (
      <span role="img" aria-label={summary} title={summary} className="flex h-4 items-end gap-px">
        {marks.map(({ run, outcome }) => (
          <span key={run} className={clsx("w-1 rounded-[1px]", MARKS[outcome][1])} />
        ))}
      </span>
    );
  }
  return (
    <ol aria-label={summary} className="flex flex-wrap gap-y-1">
      {marks.map(({ run, outcome }) => (
        <li key={run}>
          <a
            href={`${base}/runs/${run}`}
            title={`Run #${run}: ${MARKS[outcome][0]}`}
            aria-label={`Run ${run}: ${MARKS[outcome][0]}`}
            className="flex size-6 items-end rounded px-0.5 py-1 hover:bg-hover"
          >
            <span className={clsx("w-full rounded-xs", MARKS[outcome][1])} />
          </a>
        </li>
      ))}
    </ol>
  );
}
