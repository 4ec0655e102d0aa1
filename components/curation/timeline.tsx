import { CircleX, ShieldAlert, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { TimelineEntry } from "@/lib/engines/curation/history";
import { Time } from "../ui/time";

const TYPES = {
  qa_execution_failed: ["Failed", CircleX, "text-muted"],
  qa_regression_filed: ["Regression filed", ShieldAlert, "text-bad"],
  qa_regression_resolved: ["Regression resolved", ShieldCheck, "text-good"],
} as const;

export function Timeline({ entries }: { entries: (TimelineEntry & { testId?: string })[] }): ReactNode {
  if (entries.length === 0) return <p className="text-muted">The event log has no failure or regression for this.</p>;
  return (
    <ol className="space-y-1.5">
      {entries.map(({ at, type, detail, testId }) => {
        const [label, Icon, colour] = TYPES[type];
        return (
          <li key={`${at} ${type} ${testId} ${detail}`} className="flex gap-2">
            <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${colour}`} />
            <p className="wrap-anywhere min-w-0 flex-1">
              <span title={type} className="font-medium">
                {label}
              </span>{" "}
              {testId && <span className="font-mono text-xs">{testId}</span>}{" "}
              <span className="text-muted">{detail}</span>
            </p>
            <span className="text-muted text-xs leading-5">
              <Time of={at} />
            </span>
          </li>
        );
      })}
    </ol>
  );
}
