import { clsx } from "clsx";
import type { ReactNode } from "react";
import { PHASE_LABELS } from "@/lib/engines/dispatch/model";
import type { OpenTask } from "@/lib/services/dispatch/open-task";
import { TONES } from "../ui/badge";
import { Link } from "../ui/link";
import { Spinner } from "../ui/spinner";
import { Time } from "../ui/time";
import { markOfLine } from "./line-marks";
import { linePath } from "./paths";

const STEP =
  "relative flex gap-2.5 pb-3 before:absolute before:top-5 before:bottom-0 before:left-2.5 before:border-l last:pb-0 last:before:hidden";
const DOT = "grid size-5 shrink-0 place-items-center rounded-full";

export interface TaskProps {
  base: string;
  /** Of the proposal. */
  number: number;
  open: OpenTask;
}

/** All that has happened to one task. */
export function Timeline({ base, number, open: { task, lines } }: TaskProps): ReactNode {
  return (
    <ol aria-label="Steps">
      {lines.map((line) => {
        const { id, kind, summary, actor, at, logId } = line;
        const [label, tone, Icon] = markOfLine(line);
        const [first, ...rest] = summary.split("\n");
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
                  <Link className="link ml-auto text-xs" href={linePath(base, number, id)}>
                    Log
                  </Link>
                )}
              </p>
              <p className="text-muted">{first}</p>
              {tone === "bad" && rest.length > 0 && (
                <p className="line-clamp-2 font-mono text-muted text-xs leading-5">{rest.join(" ")}</p>
              )}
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
