import { clsx } from "clsx";
import type { ReactNode } from "react";
import { PHASE_LABELS } from "@/lib/engines/dispatch/model";
import type { OpenTask } from "@/lib/services/dispatch/open-task";
import { CommandDetail } from "../diagnosis/attempts";
import { TONES } from "../ui/badge";
import { Link } from "../ui/link";
import { Spinner } from "../ui/spinner";
import { Time } from "../ui/time";
import { markOfLine } from "./line-marks";

const STEP =
  "relative flex gap-2.5 pb-3 before:absolute before:top-5 before:bottom-0 before:left-2.5 before:border-l last:pb-0 last:before:hidden";
const DOT = "grid size-5 shrink-0 place-items-center rounded-full";

/** All that has happened to one task. `path` is the dispatch's. */
export function Timeline({ path, open: { task, lines, log } }: { path: string; open: OpenTask }): ReactNode {
  const hrefOf = (logId?: string): string =>
    `${path}?${new URLSearchParams({ task: task.id, ...(logId && { log: logId }) })}`;
  return (
    <ol aria-label="Steps">
      {lines.map((line) => {
        const { id, kind, summary, actor, at, logId } = line;
        const [label, tone, Icon] = markOfLine(line);
        const [first, ...rest] = summary.split("\n");
        const isOpen = !!log && log.id === logId;
        return (
          <li key={id} className={STEP}>
            <span className={clsx(DOT, TONES[tone])}>
              <Icon aria-hidden className="size-3" />
            </span>
            <div className="wrap-anywhere min-w-0 flex-1">
              <p className="flex items-baseline gap-2">
                <span className="font-medium">{kind === "answer" ? `${actor} answered` : label}</span>
                <span className="text-muted text-xs">
                  <Time of={at} />
                </span>
                {logId && (
                  <Link className="link ml-auto text-xs" scroll={false} href={hrefOf(isOpen ? undefined : logId)}>
                    {isOpen ? "Hide log" : "Log"}
                  </Link>
                )}
              </p>
              <p className="text-muted">{first}</p>
              {rest.length > 0 && (
                <p className="line-clamp-2 font-mono text-muted text-xs leading-5">{rest.join(" ")}</p>
              )}
              {isOpen && <CommandDetail command={log} />}
            </div>
          </li>
        );
      })}
      {task.status === "running" && (
        <li aria-current="step" className={STEP}>
          <span className={clsx(DOT, TONES.accent)}>
            <Spinner />
          </span>
          <span className="font-medium">{PHASE_LABELS[task.phase]}</span>
        </li>
      )}
    </ol>
  );
}
